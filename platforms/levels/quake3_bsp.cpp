#include "platforms/levels/quake3_records.hpp"

namespace dh::levels {

void read_quake3_bsp(Reading& reading) {
    constexpr int patch = 2;
    constexpr int mesh = 3;
    reading.kind = "Quake 3 BSP";
    Lumps lumps{reading.file};
    const auto shaders = read_shaders(reading, lumps.listed_at(8, 17).table(1, 72, "shader"), false);
    const auto planes = lumps.table(2, 16, "plane");
    const auto models = lumps.table(7, 40, "model");
    const auto brushes = lumps.table(8, 12, "brush");
    const auto sides = lumps.table(9, 8, "side");
    const auto vertices = lumps.table(10, 44, "vertex");
    const auto indices = lumps.table(11, 4, "index");
    const auto faces = lumps.table(13, 104, "face");
    reading.add_entities(lumps.text(0), [&](std::size_t model, const level::Keys& entity) {
        const auto origin = level::vector_in(entity["origin"]);
        const auto ranges = models.at<std::array<std::int32_t, 4>>(static_cast<std::int64_t>(model), 24);
        for (const auto brush : numbers_from(ranges[2], ranges[3])) {
            const auto [first, count, shader] = brushes.at<std::array<std::int32_t, 3>>(brush);
            std::vector<level::Side> own;
            for (const auto side : numbers_from(first, count))
                own.push_back({moved(planes.at<Vec4>(sides.at<std::int32_t>(side)), origin),
                               checked_at(shaders, sides.at<std::int32_t>(side, 4), "shader").material});
            reading.add_brush(own, checked_at(shaders, shader, "shader").contents);
        }
        for (const auto face : numbers_from(ranges[0], ranges[1])) {
            const auto [number, fog, type, first, count, first_index, index_count] =
                faces.at<std::array<std::int32_t, 7>>(face);
            const auto& shader = checked_at(shaders, number, "shader");
            if ((type != patch && type != mesh) || !is_in_the_way(reading, shader)) continue;
            const auto points = points_of(vertices, first, count, origin);
            if (type == patch) {
                reading.level.add_patch(points, faces.at<std::uint32_t>(face, 96), shader.material);
            } else if (reading.wanted.props) {
                add_triangles<std::int32_t>(reading, points, indices, first_index, index_count, shader.material,
                                            Role::barrier);
            }
        }
    });
}

}  // namespace dh::levels
