#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/archive/stored_file.hpp"
#include "core/base/warnings.hpp"
#include "platforms/source/formats/tokenizer.hpp"

namespace dh::source {

/// A key with a value, or with a block of more. Order and repeats are kept; lookups ignore case and take the first.
struct KeyValue {
    std::string key;
    std::string value;
    std::vector<KeyValue> children;
    bool is_block = false;

    [[nodiscard]] const KeyValue* find(std::string_view child_key) const;
    [[nodiscard]] KeyValue* find(std::string_view child_key);
    /// Empty when there is no such key.
    [[nodiscard]] const std::vector<KeyValue>& block(std::string_view child_key) const;
    [[nodiscard]] std::string_view get(std::string_view child_key) const;
    /// Whether it is a `#base` or an `#include`.
    [[nodiscard]] bool names_other_file() const;
};

/// Where the caller does not follow them, each is a warning.
enum class Includes : bool { unsupported, followed };

/// The whole text as one block. As in the games, unbalanced braces keep what was read, here with a warning; entries
/// whose `[$CONDITION]` is false on a Windows PC are left out. `name` names the text in warnings and errors.
[[nodiscard]] KeyValue parse_key_values(std::string_view text, std::string_view name, Warnings& warnings,
                                        Escapes escapes = Escapes::off, Includes includes = Includes::unsupported);

[[nodiscard]] KeyValue read_key_values(const archive::StoredFile& file, std::string_view name, Warnings& warnings,
                                       Escapes escapes = Escapes::off, Includes includes = Includes::unsupported);

/// The first block of a file on disk, such as the one named `GameInfo`. Empty when there is no such file; one that
/// cannot be read is also a warning.
[[nodiscard]] KeyValue read_main_block(const Path& folder, std::string_view file, Warnings& warnings,
                                       Escapes escapes = Escapes::off);

}  // namespace dh::source
