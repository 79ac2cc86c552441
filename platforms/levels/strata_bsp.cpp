#include "platforms/levels/brush_tree.hpp"

namespace dh::levels {

void read_strata_bsp(Reading& reading) {
    Lumps lumps{reading.file};
    lumps.listed_at(8, 64, Lumps::Order::offset_first, 16);
    reading.kind = "Strata Source BSP";
    if (lumps.text(1).starts_with("LZMA") || !lumps.text(26).empty())
        throw Error{
            Code::unsupported_version,
            "{} is a Strata Source map that is packed or has displacements, which is not read. Convert its VMF.",
            reading.file.name()};
    const auto infos = lumps.table(6, 72, "texture");
    const auto textures = lumps.table(2, 32, "texture");
    const auto names = lumps.table(43, 1, "name");
    const auto name_offsets = lumps.table(44, 4, "name");
    const auto material_of = [&](std::int64_t info) {
        const auto texture = infos.at<std::int32_t>(info, 68);
        const auto offset = name_offsets.at<std::uint32_t>(textures.at<std::int32_t>(texture, 12));
        const auto id = reading.texture(lower(ByteReader{names.bytes(), "A name"}.seek(offset).read_c_string()));
        reading.level.materials[id].color = level::known_color(textures.at<Vec3>(texture));
        return id;
    };
    const BrushTree tree{lumps.table(1, 20, "plane"),
                         lumps.table(5, 48, "node"),
                         lumps.table(10, 56, "leaf"),
                         lumps.table(17, 4, "brush"),
                         lumps.table(14, 48, "model"),
                         lumps.table(18, 12, "brush"),
                         lumps.table(19, 16, "side"),
                         true,
                         44,
                         material_of,
                         true};
    tree.add_all(reading, lumps.text(0));
}

}  // namespace dh::levels
