#include <meshoptimizer.h>

#include <algorithm>
#include <utility>

#include "platforms/source/export/pieces.hpp"

namespace dh::source::playermodel {

namespace {
constexpr auto left_out = UINT32_MAX;
}

compile::Mesh subset(const compile::Mesh& mesh, std::vector<std::uint32_t> triangles) {
    std::vector<std::uint32_t> places(mesh.vertices.size(), left_out);
    for (const auto corner : triangles) places[corner] = 0;
    compile::Mesh part{mesh.material};
    for (std::size_t vertex = 0; vertex < places.size(); ++vertex) {
        if (places[vertex] == left_out) continue;
        places[vertex] = static_cast<std::uint32_t>(part.vertices.size());
        part.vertices.push_back(mesh.vertices[vertex]);
    }
    for (auto& corner : triangles) corner = places[corner];
    part.triangles.push_back(std::move(triangles));
    for (const auto& flex : mesh.flexes) {
        compile::Flex kept{flex.name};
        for (const auto& delta : flex.deltas) {
            if (places[delta.vertex] != left_out) kept.deltas.emplace_back(delta).vertex = places[delta.vertex];
        }
        if (!kept.deltas.empty()) part.flexes.push_back(std::move(kept));
    }
    return part;
}

void append(compile::Mesh& whole, const compile::Mesh& more) {
    const auto first = static_cast<std::uint32_t>(whole.vertices.size());
    whole.material = more.material;
    whole.vertices.append_range(more.vertices);
    whole.triangles.resize(1);
    for (const auto corner : more.triangles.front()) whole.triangles[0].push_back(first + corner);
    for (const auto& flex : more.flexes) {
        auto same = std::ranges::find(whole.flexes, flex.name, &compile::Flex::name);
        if (same == whole.flexes.end()) same = whole.flexes.insert(same, {flex.name});
        for (const auto& delta : flex.deltas) same->deltas.emplace_back(delta).vertex += first;
    }
}

std::vector<std::uint32_t> first_in_place(std::span<const studio::Vertex> vertices) {
    std::vector<std::uint32_t> firsts(vertices.size());
    std::vector<Vec3> places;
    places.reserve(vertices.size());
    // Adding zero makes a negative zero plain, since bytes are compared.
    for (const auto& vertex : vertices) places.push_back(vertex.position + 0.0F);
    std::vector<std::uint32_t> first_of(
        meshopt_generateVertexRemap(firsts.data(), nullptr, places.size(), places.data(), places.size(), sizeof(Vec3)),
        left_out);
    for (std::uint32_t vertex = 0; vertex < firsts.size(); ++vertex)
        firsts[vertex] = first_of[firsts[vertex]] = std::min(first_of[firsts[vertex]], vertex);
    return firsts;
}

void set_weights(studio::Vertex& vertex, std::span<studio::BoneShare> shares) {
    const auto kept = studio::heaviest_bones(shares, shares.front().bone);
    std::ranges::transform(kept.bones, vertex.bones.begin(), [](auto bone) { return static_cast<std::uint8_t>(bone); });
    vertex.weights = kept.weights;
    vertex.bone_count = kept.count;
}

}  // namespace dh::source::playermodel
