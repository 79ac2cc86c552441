#include "platforms/levels/brush_tree.hpp"

namespace dh::levels {

namespace {

std::optional<Vec3> color_of_wal(const archive::FileStack& files, const std::string& name) {
    const auto texture = files.find("textures/" + name + ".wal");
    const auto colors = files.find("pics/colormap.pcx");
    if (!texture || !colors || colors->file.size() < 768) return std::nullopt;
    const auto bytes = texture->file.open({}).read_all();
    const auto [width, height, offset] = ByteReader{bytes, name}.seek(32).read<std::array<std::uint32_t, 3>>();
    return level::mean_of_indexed(ByteReader{bytes, name}.seek(offset).take(std::uint64_t{width} * height),
                                  colors->file.open({}).read(colors->file.size() - 768, 768));
}

}  // namespace

void read_quake2_bsp(Reading& reading) {
    Lumps lumps{reading.file};
    const bool is_wide = chars_of(lumps.listed_at(8, 19).head().take(4)) == "QBSP";
    reading.kind = "Quake 2 BSP";
    const auto infos = lumps.table(5, 76, "texture");
    const auto material_of = [&](std::int64_t info) {
        const auto name = lower(infos.text<32>(info, 40));
        const auto id = reading.texture(
            name, (infos.at<std::uint32_t>(info, 32) & 4) != 0 ? std::optional{level::Substance::sky} : std::nullopt);
        reading.level.materials[id].color = [&reading, name] { return color_of_wal(reading.content(), name); };
        return id;
    };
    const BrushTree tree{lumps.table(1, 20, "plane"),
                         lumps.table(4, is_wide ? 44 : 28, "node"),
                         lumps.table(8, is_wide ? 52 : 28, "leaf"),
                         lumps.table(10, is_wide ? 4 : 2, "brush"),
                         lumps.table(13, 48, "model"),
                         lumps.table(14, 12, "brush"),
                         lumps.table(15, is_wide ? 8 : 4, "side"),
                         is_wide,
                         is_wide ? 44U : 24U,
                         material_of};
    tree.add_all(reading, lumps.text(0));
}

}  // namespace dh::levels
