#include "core/archive/identify.hpp"

#include <algorithm>
#include <array>

#include "core/base/text.hpp"

namespace dh::archive {

std::optional<std::string_view> identify(Bytes head) {
    using namespace std::string_view_literals;
    static constexpr auto signatures = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"PSBV", "a big-endian Source map for the Xbox 360 or PlayStation 3"},
        {"rBSP", "a Titanfall or Apex Legends map"},
        {"\x1e\0\0\0"sv, "a GoldSrc (Half-Life 1) map"},
        {"\x1d\0\0\0"sv, "a Quake map"},
        {"BSP2", "a Quake map"},
        {"BSP", "a Source map that lost its first byte (extract it again)"},
        {"2PSB", "a Quake map"},
        {"IBSP\x26\0"sv, "a Quake 2 map"},
        {"QBSP", "a Quake 2 map"},
        {"IBSP\x2e\0"sv, "a Quake 3 map"},
        {"IBSP\x2f\0"sv, "a Quake 3 map"},
        {"RBSP", "a Jedi Knight or Soldier of Fortune 2 map"},
        {"IBSP\x3b\0"sv, "a Call of Duty map"},
        {"IBSP\x04\0"sv, "a Call of Duty map"},
        {"IBSP\x16\0"sv, "a Call of Duty map"},
        {"IBSP", "a BSP of a game that is not read"},
        {"IWAD", "a Doom WAD"},
        {"PWAD", "a Doom WAD"},
        {"GMAD", "a Garry's Mod addon"},
        {"\x34\x12\xaa\x55", "a VPK archive"},
        {"VTF\0"sv, "a Source texture"},
        {"IDST", "a Source model"},
        {"\xc1\x83\x2a\x9e", "an Unreal package (export it from UnrealEd as T3D)"},
        {"BLENDER", "a Blender file (export it as GLB)"},
        {"PMX ", "an MMD model (convert it to GLB or FBX in Blender)"},
        {"IDPO", "a Quake model"},
        {"PK\x03\x04", "a zip archive (unpack it first)"},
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
    if (head.size() >= 0x800 && chars_of(head).substr(0x7fc, 4) == "foot") return "a Halo map for the Xbox 360";
    const auto text = lower(trim(decode_text_file(head)));
    if (text.starts_with("versioninfo")) return "a Hammer VMF (compile it first)";
    if (text.starts_with("<!doctype") || text.starts_with("<html")) return "a web page, as a failed download leaves";
    const auto is_control = [](char letter) { return letter >= 0 && letter < '\t'; };
    if (std::ranges::none_of(text, is_control)) return "a text file";
    if (3 * std::ranges::count(text, '\0') > std::ssize(text) && !text.contains("\0\0"sv))
        return "UTF-16 without a byte-order mark (save it as UTF-8)";
    return std::nullopt;
}

}  // namespace dh::archive
