#include "platforms/source/compile/native/stages.hpp"

namespace dh::source::compile {

namespace {

/// Along the texture's u, with which way its v runs in `w`.
std::vector<Vec4> tangents_of(const Mesh& mesh) {
    std::vector<std::array<Vec3, 2>> sums(mesh.vertices.size(), {Vec3{0}, Vec3{0}});
    for (const auto& triangles : mesh.triangles) {
        for (auto rest = std::span{triangles}; !rest.empty(); rest = rest.subspan(3)) {
            const auto& [first, second, third] =
                std::tie(mesh.vertices[rest[0]], mesh.vertices[rest[1]], mesh.vertices[rest[2]]);
            const auto [side, other_side] =
                std::pair{second.position - first.position, third.position - first.position};
            const auto [run, other_run] = std::pair{second.uv - first.uv, third.uv - first.uv};
            const float area = run.x * other_run.y - run.y * other_run.x;
            // Without any area in its texture, only rounding would say which way it runs.
            if (std::abs(area) <= 2e-6F * (glm::length(run) + glm::length(other_run))) continue;
            const float way = area < 0 ? -1 : 1;
            const auto along_u = direction_or(way * (side * other_run.y - other_side * run.y), Vec3{0});
            const auto along_v = direction_or(way * (other_side * run.x - side * other_run.x), Vec3{0});
            for (const auto corner : rest.first(3))
                sums[corner] = {sums[corner][0] + along_u, sums[corner][1] + along_v};
        }
    }
    std::vector<Vec4> tangents;
    tangents.reserve(sums.size());
    for (const auto& [along_u, along_v] : sums) {
        const auto normal = mesh.vertices[tangents.size()].normal;
        const auto any = direction_or(glm::cross(normal, Vec3{0, 0, 1}), {1, 0, 0});
        tangents.emplace_back(direction_or(along_u - normal * glm::dot(normal, along_u), any),
                              glm::dot(glm::cross(along_u, along_v), normal) < -1e-3F ? -1 : 1);
    }
    return tangents;
}

}  // namespace

/// Every level of detail counts all the vertices, so none needs moving when the game loads it.
Buffer write_vvd(const Description& model) {
    studio::LinkedWriter file;
    studio::VvdHeader header{.lod_count = studio::count_of(model.lod_distances)};
    file.add(header);
    model.for_each_mesh([&](const Mesh& mesh) { file.add_bytes(bytes_of(mesh.vertices)); });
    header.fixups.offset = sizeof(header);
    header.tangents = file.end();
    header.vertex_counts.fill((header.tangents - header.vertices) / std::uint32_t{sizeof(studio::Vertex)});
    model.for_each_mesh([&](const Mesh& mesh) { file.add_bytes(bytes_of(tangents_of(mesh))); });
    file.set(0, header);
    return std::move(file.bytes);
}

}  // namespace dh::source::compile
