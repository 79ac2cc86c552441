#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/bytes.hpp"

namespace dh {

using Path = std::filesystem::path;

/// Paths and UTF-8 meet only through these two: `path::string()` is a legacy code page on Windows.
[[nodiscard]] Path to_path(std::string_view utf8);
[[nodiscard]] std::string to_text(const Path& path);

/// Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string valid_utf8(std::string_view bytes);

/// The same for an error or a warning, which then says so: a name in another encoding finds no file.
[[nodiscard]] std::string as_message(std::string_view sentence);

/// Valid UTF-8 on one line, with `?` for each control character: a name from a file cannot steer a terminal or forge
/// a line of a log.
[[nodiscard]] std::string printable(std::string_view text);

/// A text file without its byte-order mark. UTF-16 becomes UTF-8; other bytes stay as they are, because the
/// file names in them must still match.
[[nodiscard]] std::string decode_text_file(Bytes file);
/// The same for a file that has to be text. Throws `wrong_format`, with its name.
[[nodiscard]] std::string read_text(Bytes file, std::string_view name);

/// Letter case is ASCII's throughout, as it is in the games.
[[nodiscard]] constexpr char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}
[[nodiscard]] std::string lower(std::string_view text);
[[nodiscard]] bool equals_ignoring_case(std::string_view left, std::string_view right);

[[nodiscard]] bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices);

/// What follows a path's last slash.
[[nodiscard]] std::string_view last_name(std::string_view path);
/// What comes before that, with the slash.
[[nodiscard]] std::string_view folder_part(std::string_view path);
/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const Path& path);
/// With each `%xx` undone.
[[nodiscard]] std::string percent_decoded(std::string_view text);
[[nodiscard]] std::string_view without_extension(std::string_view path);
[[nodiscard]] std::string forward_slashes(std::string_view path);
[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] std::string_view without_prefix(std::string_view text, std::string_view prefix);
[[nodiscard]] std::string_view without_suffix(std::string_view text, std::string_view suffix);
/// The non-empty pieces between any of `separators`.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, std::string_view separators);
[[nodiscard]] std::string join(const std::vector<std::string>& pieces, std::string_view separator);

/// The finite number that `text` starts with, whatever follows it.
[[nodiscard]] std::optional<double> leading_number(std::string_view text);

/// `name`, then `name_2`, `name_3` and so on: what something is called when another has its name.
[[nodiscard]] std::string candidate_name(std::string_view name, std::size_t attempt);

/// "1 face", "2 faces", "3 entities".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

}  // namespace dh
