#include "platforms/levels/roblox/instances.hpp"

namespace dh::levels::roblox {

namespace {

constexpr float studs_a_voxel = 4;
constexpr std::size_t water = 1;
constexpr std::array terrain_materials{"air",  "water",      "grass",  "slate",       "concrete", "brick",
                                       "sand", "woodplanks", "rock",   "glacier",     "snow",     "sandstone",
                                       "mud",  "basalt",     "ground", "crackedlava", "asphalt",  "cobblestone",
                                       "ice",  "leafygrass", "salt",   "limestone",   "pavement"};

level::MaterialId terrain_material(level::Level& made, std::size_t number, std::string_view colors) {
    const auto* name = number < terrain_materials.size() ? terrain_materials[number] : "rock";
    return made.material(fmt::format("terrain/{}", name), [&] {
        level::Material material{.substance = number == water ? level::Substance::water : level::Substance::drawn};
        if (colors.size() >= 3 * number + 3) {
            const auto color = bytes_of(colors).subspan(3 * number);
            material.color = level::known_color(light_of(color[0] << 16 | color[1] << 8 | color[2]));
        }
        return material;
    });
}

}  // namespace

/// Chunks of runs along X, then Z, then Y. A voxel that is at least half full is a whole box.
void add_terrain(level::Reading& reading, const Instance& terrain) {
    const auto grid = terrain.bytes.find("smoothgrid");
    if (grid == terrain.bytes.end() || grid->second.size() <= 2) return;
    const auto colors = terrain.bytes.contains("materialcolors") ? terrain.bytes.at("materialcolors") : "";
    ByteReader reader{bytes_of(grid->second), "The terrain"};
    const auto [version, side_bits] = reader.read<std::array<std::uint8_t, 2>>();
    if (version != 1 || side_bits > 8)
        throw Error{Code::unsupported_version, "{} has terrain of version {}, which is not read.", reading.file.name(),
                    version};
    const int side = 1 << side_bits;
    for (glm::uvec3 chunk{0}; reader.remaining() > 0;) {
        glm::uvec3 step{0};
        for (int at = 0; at < 12; ++at) step[at % 3] = step[at % 3] << 8 | reader.read<std::uint8_t>();
        chunk += step;
        for (int at = 0; at < side * side * side;) {
            const auto flags = reader.read<std::uint8_t>();
            const int fullness = (flags & 0x40) != 0 ? reader.read<std::uint8_t>() : 255;
            const int more = (flags & 0x80) != 0 ? reader.read<std::uint8_t>() : 0;
            // A run of one says how much water shares the voxel.
            if ((flags & 0x80) != 0 && more == 0) reader.skip(1);
            const std::size_t number = flags & 0x3f;
            const bool is_kept = number != 0 && fullness >= 128 && (number != water || reading.wanted.liquids);
            for (const int end = at + more + 1; at < end;) {
                const int length = std::min(end - at, side - at % side);
                const auto corner = Vec3{glm::ivec3{chunk}} * static_cast<float>(side) +
                                    Vec3{at % side, at / (side * side), at / side % side};
                const Box box{Vec3{corner.x, -corner.z - 1, corner.y} * studs_a_voxel,
                              Vec3{corner.x + static_cast<float>(length), -corner.z, corner.y + 1} * studs_a_voxel};
                if (is_kept) reading.add_brush(level::sides_of(box, terrain_material(reading.level, number, colors)));
                at += length;
            }
        }
    }
}

}  // namespace dh::levels::roblox
