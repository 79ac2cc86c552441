#include "platforms/source/formats/bsp_identify.hpp"

#include <array>

#include "core/archive/identify.hpp"
#include "core/base/byte_reader.hpp"
#include "core/base/text.hpp"
#include "platforms/source/formats/bsp_records.hpp"

namespace dh::source::bsp {

namespace {

using namespace std::string_view_literals;

constexpr std::uint32_t oldest_version = 19;
constexpr std::uint32_t newest_version = 22;

std::string_view game_of_version(std::uint32_t version) {
    switch (version) {
        case 17: return " (Vampire: The Masquerade - Bloodlines)";
        case 18: return " (the Half-Life 2 beta)";
        case 23: return " (Dota 2)";
        case 25: return " (Strata Source)";
        case 27: return " (Contagion)";
        case 0x40014: return " (Dark Messiah)";
        default: return "";
    }
}

std::optional<std::string_view> identify_game_file(Bytes head) {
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
        {"RBSP", "a Quake 3 map"},
        {"IBSP", "a Call of Duty map"},
        {"IWAD", "a Doom WAD"},
        {"PWAD", "a Doom WAD"},
        {"GMAD", "a Garry's Mod addon"},
        {"\x34\x12\xaa\x55", "a VPK archive"},
        {"VTF\0"sv, "a Source texture"},
        {"IDST", "a Source model"},
    });
    for (const auto& [magic, description] : signatures) {
        if (chars_of(head).starts_with(magic)) return description;
    }
    if (lower(trim(decode_text_file(head))).starts_with("versioninfo")) return "a Hammer VMF (compile it first)";
    return archive::identify(head);
}

}  // namespace

std::optional<std::uint32_t> readable_version(Bytes head) {
    if (head.size() < sizeof(Header) || !chars_of(head).starts_with("VBSP")) return std::nullopt;
    const auto version = ByteReader{head, ""}.skip(4).read<std::uint32_t>();
    return version >= oldest_version && version <= newest_version ? std::optional{version} : std::nullopt;
}

void require_readable_map(Bytes head, std::string_view name) {
    if (readable_version(head)) return;
    if (!chars_of(head).starts_with("VBSP")) {
        if (const auto kind = identify_game_file(head)) {
            throw Error{Code::wrong_format, "{} is not a Source map that can be imported: it looks like {}.", name,
                        *kind};
        }
        throw Error{Code::wrong_format,
                    "{} is not a Source map: it does not start with VBSP, and looks like no known format.", name};
    }
    if (head.size() < sizeof(Header)) {
        throw Error{Code::file_truncated, "{} looks like a Source map that was cut short inside its header.", name};
    }
    const auto version = ByteReader{head, name}.skip(4).read<std::uint32_t>();
    throw Error{Code::unsupported_version,
                "{} is a Source map of version {}{}, and only versions {} to {} are read.",
                name,
                version,
                game_of_version(version),
                oldest_version,
                newest_version};
}

}  // namespace dh::source::bsp
