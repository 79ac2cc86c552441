#pragma once

#include "platforms/levels/lumps.hpp"

/// What Call of Duty kept of Quake 3's format.
namespace dh::levels {

using level::Substance;
using Role = level::Surface::Role;

struct Shader {
    level::MaterialId material = 0;
    /// Of a brush that is made of it.
    Substance contents = Substance::drawn;
};

inline std::vector<Shader> read_shaders(Reading& reading, const Table& table, bool is_call_of_duty) {
    constexpr std::array made_of{"",        "wood",  "brick", "carpet", "cloth", "concrete", "dirt",   "",
                                 "leaves",  "glass", "grass", "gravel", "ice",   "metal",    "dirt",   "",
                                 "plaster", "rock",  "sand",  "snow",   "",      "wood",     "asphalt"};
    std::vector<Shader> shaders;
    for (const auto index : numbers_from(0, std::ssize(table))) {
        const auto [surface, contents] = table.at<std::array<std::uint32_t, 2>>(index, 64);
        const auto name = lower(table.text<64>(index));
        const bool is_undrawn = (surface & 0x80) != 0 && level::substance_named(name) == Substance::drawn;
        const auto id = reading.texture(name, (surface & 4) != 0 ? std::optional{Substance::sky}
                                              : is_undrawn       ? std::optional{Substance::hidden}
                                                                 : std::nullopt);
        if (const auto type = surface >> 20 & 31; is_call_of_duty && type < made_of.size() && *made_of[type] != '\0')
            reading.level.materials[id].hint = made_of[type];
        // Call of Duty's glass has the bit of Quake's slime.
        shaders.push_back(
            {id, is_call_of_duty && (contents & 0x10) != 0
                     ? Substance::drawn
                     : level::substance_of_contents(is_call_of_duty ? contents & ~0xeU : contents & ~6U, false)});
    }
    return shaders;
}

inline std::vector<Vec3> points_of(const Table& vertices, std::int64_t first, std::int64_t count, Vec3 origin) {
    std::vector<Vec3> points;
    for (const auto vertex : numbers_from(first, count)) points.push_back(origin + vertices.at<Vec3>(vertex));
    return points;
}

/// They run clockwise.
template <class Index>
void add_triangles(Reading& reading, const std::vector<Vec3>& points, const Table& indices, std::int64_t first,
                   std::int64_t count, level::MaterialId material, Role role) {
    for (const auto triangle : numbers_from(0, count / 3)) {
        const auto corner = [&](int which) {
            return checked_at(points, indices.at<Index>(first + 3 * triangle + which), "vertex");
        };
        reading.level.surfaces.push_back({{corner(2), corner(1), corner(0)}, material, role});
    }
}

inline bool is_in_the_way(const Reading& reading, const Shader& shader) {
    return shader.contents == Substance::drawn &&
           reading.level.materials[shader.material].substance == Substance::drawn;
}

}  // namespace dh::levels
