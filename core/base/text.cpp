#include "core/base/text.hpp"

#include <boost/nowide/utf/convert.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/base/byte_reader.hpp"

namespace dh {

namespace {

template <class To, class From>
std::basic_string<To> transcode(const From& text) {
    return boost::nowide::utf::convert_string<To>(text.data(), text.data() + text.size());
}

/// Native narrow names pass through untouched, so that a name which is not UTF-8 still opens.
template <class To, class From>
std::basic_string<To> convert_name(std::basic_string_view<From> name) {
    if constexpr (std::is_same_v<To, From>) {
        return std::basic_string<To>{name};
    } else {
        return transcode<To>(name);
    }
}

}  // namespace

Path to_path(std::string_view utf8) {
    return convert_name<Path::value_type>(utf8);
}

std::string to_text(const Path& path) {
    return convert_name<char, Path::value_type>(path.native());
}

std::string valid_utf8(std::string_view bytes) {
    const bool is_ascii = std::ranges::none_of(bytes, [](char letter) { return (letter & 0x80) != 0; });
    return is_ascii ? std::string{bytes} : transcode<char>(bytes);
}

std::string printable(std::string_view text) {
    if (std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; })) return std::string{text};
    auto letters = transcode<char32_t>(text);
    std::ranges::replace_if(
        letters, [](char32_t letter) { return letter < 0x20 || (letter >= 0x7f && letter < 0xa0); }, U'?');
    return transcode<char>(letters);
}

std::string decode_text_file(Bytes file) {
    std::string text{without_prefix(chars_of(file), "\xef\xbb\xbf")};
    if (const bool is_big_endian = text.starts_with("\xfe\xff"); is_big_endian || text.starts_with("\xff\xfe")) {
        auto units = ByteReader{file, "The text"}.skip(2).read_array<char16_t>(file.size() / 2 - 1);
        for (auto& unit : units) unit = is_big_endian ? std::byteswap(unit) : unit;
        text = transcode<char>(units);
    }
    // Windows' copy ends a joined file with Ctrl-Z, and some tools write their string's NUL.
    text.resize(text.find_last_not_of(std::string_view{"\x1a\0", 2}) + 1);
    return text;
}

std::string read_text(Bytes file, std::string_view name) {
    auto text = decode_text_file(file);
    if (text.find('\0') < 16)
        throw Error{Code::wrong_format, "{} is not text, or is UTF-16 without a byte-order mark. Save it as UTF-8.",
                    name};
    return text;
}

std::string as_message(std::string_view sentence) {
    auto valid = valid_utf8(sentence);
    return valid == sentence ? valid
                             : valid + " A name here is not UTF-8; if it is from a text file, save that as UTF-8.";
}

std::string lower(std::string_view text) {
    std::string result{text};
    for (char& letter : result) letter = lower(letter);
    return result;
}

bool equals_ignoring_case(std::string_view left, std::string_view right) {
    return std::ranges::equal(left, right, [](char a, char b) { return lower(a) == lower(b); });
}

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
    return std::ranges::contains(choices, text);
}

std::string_view last_name(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

std::string_view folder_part(std::string_view path) {
    return without_suffix(path, last_name(path));
}

std::string extension_of(const Path& path) {
    return lower(to_text(path.extension()));
}

std::string percent_decoded(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        std::uint8_t byte = 0;
        const auto* digits = text.data() + at + 1;
        const bool is_escape =
            text[at] == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        plain += is_escape ? static_cast<char>(byte) : text[at];
        at += is_escape ? 2 : 0;
    }
    return plain;
}

std::string_view without_extension(std::string_view path) {
    const auto name = last_name(path);
    return path.substr(0, path.size() - name.size() + std::min(name.rfind('.'), name.size()));
}

std::string forward_slashes(std::string_view path) {
    std::string forward{path};
    std::ranges::replace(forward, '\\', '/');
    return forward;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const auto first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string_view without_prefix(std::string_view text, std::string_view prefix) {
    return text.starts_with(prefix) ? text.substr(prefix.size()) : text;
}

std::string_view without_suffix(std::string_view text, std::string_view suffix) {
    return text.ends_with(suffix) ? text.substr(0, text.size() - suffix.size()) : text;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (auto start = text.find_first_not_of(separators); start != std::string_view::npos;) {
        const auto end = text.find_first_of(separators, start);
        pieces.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
    std::string joined;
    for (const auto& piece : pieces) {
        if (&piece != pieces.data()) joined += separator;
        joined += piece;
    }
    return joined;
}

std::optional<double> leading_number(std::string_view text) {
    text = without_prefix(trim(text), "+");
    double number = 0;
    const auto result = std::from_chars(text.data(), text.data() + text.size(), number);
    if (result.ec != std::errc{} || !std::isfinite(number)) return std::nullopt;
    return number;
}

std::string candidate_name(std::string_view name, std::size_t attempt) {
    return attempt == 0 ? std::string{name} : fmt::format("{}_{}", name, attempt + 1);
}

std::string counted(std::size_t count, std::string_view noun) {
    if (count == 1) return fmt::format("1 {}", noun);
    if (noun.ends_with("ty") || noun.ends_with("ry")) return fmt::format("{} {}ies", count, without_suffix(noun, "y"));
    return fmt::format("{} {}s", count, noun);
}

}  // namespace dh
