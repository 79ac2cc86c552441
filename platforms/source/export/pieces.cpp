#include "platforms/source/export/pieces.hpp"

#include <meshoptimizer.h>

#include <algorithm>

#include "core/base/parallel.hpp"

namespace dh::source::playermodel {

namespace {

/// Each doubles what an entity's `body` must count to.
constexpr std::size_t most_body_groups = 24;
/// In inches.
constexpr float least_move = 0.002F;

std::vector<studio::Vertex> vertices_of(const avatar::Part& part, const avatar::Mesh& mesh,
                                        const avatar::Material& material, const Skeleton& skeleton) {
    auto own = part.vertices;
    for (std::size_t shape = 0; shape < part.shapes.size(); ++shape) {
        const float weight = mesh.shapes[shape].weight;
        for (const auto& delta : std::span{part.shapes[shape]}.first(weight == 0 ? 0 : part.shapes[shape].size())) {
            own[delta.vertex].position += weight * delta.position;
            own[delta.vertex].normal += weight * delta.normal;
        }
    }
    std::vector<studio::Vertex> vertices;
    vertices.reserve(own.size());
    for (const auto& [position, normal, uv, nodes, weights] : own) {
        auto& vertex = vertices.emplace_back(
            studio::Vertex{.position = skeleton.place(position),
                           .normal = direction_or(glm::mat3{skeleton.to_model} * normal, upwards),
                           .uv = material.uv_offset + uv.x * material.uv_u + uv.y * material.uv_v});
        if (!studio::is_in_reach(vertex.position) || !is_finite({vertex.uv, 0}))
            throw Error{Code::file_damaged, "A vertex in the material {} is out of all reach.", material.name};
        std::array<studio::BoneShare, 4> on_bones;
        for (int slot = 0; slot < 4; ++slot) on_bones[slot] = {skeleton.bone_of[nodes[slot]], weights[slot]};
        set_weights(vertex, on_bones);
    }
    return vertices;
}

/// Takes each shape from its weight at rest to the expression's.
compile::Flex flex_of(const avatar::Expression& expression, const avatar::Part& part, const avatar::Mesh& mesh,
                      const Skeleton& skeleton) {
    std::vector<compile::FlexDelta> sums;
    const glm::mat3 linear{skeleton.to_model};
    for (const auto& [node, shape, weight] : expression.shapes) {
        if (node != mesh.node || shape >= part.shapes.size() || part.shapes[shape].empty()) continue;
        sums.resize(part.vertices.size());
        const auto move = linear * (weight * (1 - mesh.shapes[shape].weight));
        for (const auto& delta : part.shapes[shape]) {
            auto& sum = sums[delta.vertex];
            sum = {delta.vertex, sum.position + move * delta.position,
                   sum.normal + move * delta.normal / glm::length(linear[0])};
        }
    }
    compile::Flex flex;
    std::ranges::copy_if(sums, std::back_inserter(flex.deltas),
                         [](const auto& delta) { return glm::length(delta.position) > least_move; });
    return flex;
}

/// Of the same mesh with one of each set of vertices that are alike and move alike, and clockwise.
compile::Mesh welded(const compile::Mesh& mesh, std::span<const std::uint32_t> corners) {
    const auto count = mesh.vertices.size();
    const auto moves = compile::moves_of_vertices(mesh);
    const std::array<meshopt_Stream, 2> streams{{{mesh.vertices.data(), sizeof(studio::Vertex), sizeof(studio::Vertex)},
                                                 {moves.data(), sizeof(std::size_t), sizeof(std::size_t)}}};
    std::vector<std::uint32_t> alike(corners.size());
    meshopt_generateShadowIndexBufferMulti(alike.data(), corners.data(), corners.size(), count, streams.data(),
                                           streams.size());
    std::vector<std::uint32_t> triangles;
    for (auto rest = std::span{alike}; !rest.empty(); rest = rest.subspan(3)) {
        if (rest[0] != rest[1] && rest[1] != rest[2] && rest[2] != rest[0])
            triangles.insert(triangles.end(), {rest[0], rest[2], rest[1]});
    }
    return subset(mesh, std::move(triangles));
}

/// So that a seam cannot open. Two limbs that merely touch have no bone in common, and stay apart.
void share_weights_at_seams(std::span<Piece> pieces) {
    std::vector<studio::Vertex> all;
    for (const auto& piece : pieces) all.append_range(piece.shape.vertices);
    const auto firsts = first_in_place(all);
    for (auto first = firsts.begin(); auto& piece : pieces) {
        for (auto& vertex : piece.shape.vertices) {
            const auto& other = all[*first++];
            const auto own = std::span{vertex.bones}.first(vertex.bone_count);
            if (std::ranges::find_first_of(own, std::span{other.bones}.first(other.bone_count)) != own.end())
                vertex = {other.weights, other.bones, other.bone_count, vertex.position, vertex.normal, vertex.uv};
        }
    }
}

/// For each mesh, its `Piece::group`; nothing for one that is left out.
std::vector<std::optional<std::size_t>> choose_groups(std::vector<BodyGroup>& groups, Context& context) {
    const auto& meshes = context.avatar.meshes;
    std::set<std::size_t> named;
    for (const auto& name : context.settings.body_groups)
        std::ranges::copy(context.meshes_named(name, "bodyGroups"), std::inserter(named, named.end()));
    std::vector<std::optional<std::size_t>> of_mesh(meshes.size(), 0);
    PlainNames names;
    std::ignore = names.add("body", "");
    for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh) {
        if (meshes[mesh].is_shown && !named.contains(mesh)) continue;
        const auto& name = context.avatar.nodes[meshes[mesh].node].name;
        if (groups.size() < most_body_groups) {
            groups.push_back({names.add(name, "group"), meshes[mesh].is_shown});
            of_mesh[mesh] = groups.size();
            if (!meshes[mesh].shapes.empty()) context.adjusted("{} is a body group, so its shapes do not move.", name);
        } else {
            context.adjusted("{} is {}, since there are {} body groups already.", name,
                             meshes[mesh].is_shown ? "always worn" : "left out", most_body_groups);
            if (!meshes[mesh].is_shown) of_mesh[mesh].reset();
        }
    }
    return of_mesh;
}

}  // namespace

Body build_body(const Skeleton& skeleton, Context& context) {
    const auto& avatar = context.avatar;
    Body body;
    const auto groups = choose_groups(body.groups, context);
    std::vector<const avatar::Part*> parts;
    for (std::size_t mesh = 0; mesh < avatar.meshes.size(); ++mesh) {
        for (const auto& part : avatar.meshes[mesh].parts) {
            const auto group = groups[mesh];
            if (!group || part.triangles.empty()) continue;
            body.pieces.push_back({.mesh = mesh, .group = *group});
            parts.push_back(&part);
        }
    }
    parallel_for(parts.size(), [&](std::size_t index) {
        throw_if_canceled(context.progress.stop());
        auto& piece = body.pieces[index];
        const auto& [part, mesh] = std::tie(*parts[index], avatar.meshes[piece.mesh]);
        compile::Mesh shape{static_cast<std::int32_t>(part.material),
                            vertices_of(part, mesh, avatar.materials[part.material], skeleton)};
        // A QC cannot give flexes to a body group.
        for (std::int32_t number = 0; piece.group == 0 && number < std::ssize(avatar.expressions); ++number) {
            const auto& expression = avatar.expressions[number];
            if (expression.role == avatar::Expression::Role::other && !context.settings.expressions) continue;
            shape.flexes.emplace_back(flex_of(expression, part, mesh, skeleton)).name = number;
        }
        piece.shape = welded(shape, part.triangles);
    });
    std::erase_if(body.pieces, [](const Piece& piece) { return piece.triangles().empty(); });
    if (!std::ranges::contains(body.pieces, 0, &Piece::group))
        throw Error{Code::not_humanoid, "{} has no mesh that is always shown.", avatar.name};
    share_weights_at_seams(body.pieces);
    return body;
}

}  // namespace dh::source::playermodel
