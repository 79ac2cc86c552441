#include "platforms/gltf/read/read_level.hpp"

#include "platforms/gltf/read/read_avatar.hpp"

namespace dh::gltf {

void read_level(level::Reading& reading) {
    reading.kind = "glTF";
    reading.level.usual_scale = 1;
    reading.level.from_own = level::from_y_up;
    const auto find = [&](std::string_view name) { return reading.neighbour(name); };
    const auto model = read_avatar(reading.file, find, reading.progress.stop());
    for (const auto& mesh : model.meshes) {
        // Godot's name for what is not drawn.
        if (model.nodes[mesh.node].name.ends_with("colonly")) continue;
        for (const auto& part : mesh.parts) {
            const auto& look = model.materials.at(part.material);
            const auto color = [look] {
                return Vec3{look.tint} * (look.color ? level::mean_of(look.color.load()) : Vec3{1});
            };
            std::vector<Vec3> points;
            points.reserve(part.vertices.size());
            for (const auto& vertex : part.vertices) points.push_back(level::from_y_up(vertex.position));
            reading.level.add_triangles(points, part.triangles,
                                        reading.level.material(fmt::format("{}#{}", look.name, part.material),
                                                               [&] { return level::Material{.color = color}; }));
        }
    }
}

}  // namespace dh::gltf
