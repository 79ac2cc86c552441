#include "platforms/levels/miptex.hpp"

namespace dh::levels {

std::optional<Vec3> color_of_miptex(Bytes texture, Bytes palette) {
    ByteReader reader{texture, "A texture"};
    const auto [width, height, first, second, third, smallest] = reader.seek(16).read<std::array<std::uint32_t, 6>>();
    if (first == 0) return std::nullopt;
    const auto pixels = reader.seek(smallest).take(std::uint64_t{width} * height / 64);
    return level::mean_of_indexed(pixels, palette.empty() ? reader.skip(2).take(768) : palette,
                                  texture[0] == '{' ? 255 : -1);
}

void add_wad_color(level::Material& material, const std::shared_ptr<const LumpsByName>& wads) {
    if (!wads->contains(material.name)) return;
    material.color = [wads, name = material.name] {
        const auto texture = wads->at(name).read_all();
        const auto [width, height] = ByteReader{texture, name}.seek(16).read<std::array<std::uint32_t, 2>>();
        const bool has_own = texture.size() >= 40 + std::uint64_t{width} * height * 85 / 64 + 768;
        return color_of_miptex(texture, has_own ? Buffer{} : wads->at("palette.lmp").read_all());
    };
}

}  // namespace dh::levels
