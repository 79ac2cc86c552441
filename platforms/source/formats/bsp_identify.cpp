#include "platforms/source/formats/bsp_identify.hpp"

#include "core/archive/identify.hpp"
#include "core/base/byte_reader.hpp"
#include "core/base/text.hpp"
#include "platforms/source/formats/bsp_records.hpp"

namespace dh::source::bsp {

namespace {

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

}  // namespace

std::optional<std::uint32_t> readable_version(Bytes head) {
    if (head.size() < sizeof(Header) || !chars_of(head).starts_with("VBSP")) return std::nullopt;
    const auto version = ByteReader{head, ""}.skip(4).read<std::uint32_t>();
    return version >= oldest_version && version <= newest_version ? std::optional{version} : std::nullopt;
}

void require_readable_map(Bytes head, std::string_view name) {
    if (readable_version(head)) return;
    if (!chars_of(head).starts_with("VBSP")) {
        if (const auto kind = archive::identify(head)) {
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
