#include "platforms/source/formats/bsp_extras.hpp"

#include "platforms/source/formats/bsp_static_props.hpp"

namespace dh::source::bsp {

std::vector<WorldLight> read_world_lights(const File& map, bool is_hdr) {
    const auto lump = is_hdr && map.size_of(Lump::world_lights_hdr) > 0 ? Lump::world_lights_hdr : Lump::world_lights;
    if (map.version_of(lump) == 0) return map.records<WorldLight>(lump);

    // Later versions have a shadow's offset after the three vectors.
    constexpr std::size_t before = 3 * sizeof(Vec3);
    std::vector<WorldLight> lights;
    for (auto bytes : map.records<std::array<std::uint8_t, sizeof(WorldLight) + sizeof(Vec3)>>(lump)) {
        std::copy(bytes.begin() + before + sizeof(Vec3), bytes.end(), bytes.begin() + before);
        lights.push_back(ByteReader{bytes, map.name()}.read<WorldLight>());
    }
    return lights;
}

DetailProps read_detail_props(const File& map) {
    const auto lump = map.read_game_lump("dprp");
    if (!lump || lump->bytes.empty()) return {};
    if (lump->version != 4)
        throw Error{Code::unsupported_version, "The detail props are of version {}, and only 4 is read.",
                    lump->version};
    ByteReader reader{lump->bytes, "The detail prop lump"};
    DetailProps details{read_model_names(reader)};
    details.sprites = reader.read_array<DetailSprite>(reader.read<std::uint32_t>());
    details.props = reader.read_array<DetailProp>(reader.read<std::uint32_t>());
    std::erase_if(details.props, [&](const DetailProp& prop) {
        return prop.shape >= (prop.type == 0 ? details.models.size() : details.sprites.size()) ||
               !is_finite(prop.origin) || !is_finite(prop.angles);
    });
    return details;
}

std::optional<Buffer> entities_in_lump_file(Bytes file, std::string_view name) {
    ByteReader reader{file, name};
    const auto [offset, lump, version, size] = reader.read<std::array<std::uint32_t, 4>>();
    return lump == 0 ? std::optional{Buffer{reader.seek(offset).take(size)}} : std::nullopt;
}

}  // namespace dh::source::bsp
