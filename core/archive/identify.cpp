#include "core/archive/identify.hpp"

#include <algorithm>
#include <array>

#include "core/base/text.hpp"

namespace dh::archive {

std::optional<std::string_view> identify(Bytes head) {
    using namespace std::string_view_literals;
    static constexpr auto signatures = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"PK\x03\x04", "a zip archive"},
        {"Rar!", "a RAR archive (unpack it first)"},
        {"7z\xbc\xaf", "a 7-Zip archive (unpack it first)"},
        {"\x1f\x8b", "a gzip archive (unpack it first)"},
        {"BZh", "a bzip2 archive (unpack it first)"},
        {"\3757zXZ", "an xz archive (unpack it first)"},
        {"\x89PNG", "a PNG picture"},
        {"\xff\xd8\xff", "a JPEG picture"},
        {"glTF", "a GLB model"},
        {"%PDF", "a PDF document"},
        {"MZ", "a Windows program"},
        {"\177ELF", "a Linux program"},
        {"version https://git-lfs", "a Git LFS pointer (run git lfs pull)"},
        {"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"sv, "a file of zeros, as an unfinished download leaves"},
    });

    if (head.empty()) return "an empty file";
    for (const auto& [magic, description] : signatures) {
        if (chars_of(head).starts_with(magic)) return description;
    }
    const auto text = lower(trim(decode_text_file(head)));
    if (text.starts_with("<!doctype") || text.starts_with("<html")) return "a web page, as a failed download leaves";
    const auto is_control = [](char letter) { return letter >= 0 && letter < '\t'; };
    if (std::ranges::none_of(text, is_control)) return "a text file";
    return std::nullopt;
}

}  // namespace dh::archive
