#include "core/store/safe_name.hpp"

#include <algorithm>
#include <array>

#include "core/base/hash.hpp"
#include "core/base/text.hpp"

namespace dh::store {

namespace {

/// Leaves room within 255 bytes for the endings that writers add.
constexpr std::size_t max_name_size = 200;
constexpr std::size_t max_extension_size = 16;

bool is_forbidden(char letter) {
    return static_cast<unsigned char>(letter) < ' ' || std::string_view{"<>:\"/\\|?*\x7f"}.contains(letter);
}

bool is_windows_device(std::string_view name) {
    constexpr std::array devices{"con", "prn", "aux", "nul", "conin$", "conout$"};
    const auto stem = lower(trim(name.substr(0, name.find('.'))));
    const bool is_port = (stem.starts_with("com") || stem.starts_with("lpt")) &&
                         is_one_of(stem.substr(3), {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "¹", "²", "³"});
    return is_port || std::ranges::contains(devices, stem);
}

bool is_safe(std::string_view name) {
    return !name.empty() && name.size() <= max_name_size && !name.ends_with('.') && !name.ends_with(' ') &&
           std::ranges::none_of(name, is_forbidden) && !is_windows_device(name) && valid_utf8(name) == name;
}

std::string plain_letters(std::string_view text) {
    std::string result{text};
    std::ranges::replace_if(
        result,
        [](char letter) { return is_forbidden(letter) || letter == '.' || letter == ' ' || (letter & 0x80) != 0; },
        '_');
    return result;
}

}  // namespace

std::string safe_name(std::string_view name) {
    if (is_safe(name)) return std::string{name};
    const auto dot = name.rfind('.');
    const bool has_extension =
        dot != std::string_view::npos && dot + 1 < name.size() && name.size() - dot <= max_extension_size;
    const auto stem = has_extension ? name.substr(0, dot) : name;
    const auto result = plain_letters(stem.substr(0, max_name_size / 2)) + '-' + hash_of(bytes_of(name)).substr(0, 8);
    return has_extension ? result + '.' + plain_letters(name.substr(dot + 1)) : result;
}

std::string safe_path(std::string_view path) {
    std::vector<std::string> names;
    for (const auto name : split(path, "/")) names.push_back(safe_name(name));
    return join(names, "/");
}

std::string id_segment(std::string_view name) {
    auto segment = lower(name);
    std::ranges::replace_if(segment, [](char letter) { return letter == '.' || letter == ' '; }, '_');
    return safe_name(segment);
}

}  // namespace dh::store
