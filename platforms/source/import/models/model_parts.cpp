#include "platforms/source/import/models/model_parts.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/scene/names.hpp"
#include "platforms/source/formats/studio/weights.hpp"
#include "platforms/source/import/space.hpp"

namespace dh::source {

namespace {

constexpr std::size_t max_morphs_of_primitives = 1 << 16;

void add_weights(scene::Primitive& primitive, const studio::Vertex& vertex, std::size_t bone_count) {
    std::array<studio::BoneShare, 3> shares;
    for (std::size_t slot = 0; slot < std::min<std::size_t>(vertex.bone_count, shares.size()); ++slot) {
        if (vertex.bones[slot] < bone_count && vertex.weights[slot] < 2)
            shares[slot] = {vertex.bones[slot], vertex.weights[slot]};
    }
    const auto [bones, weights, count] = studio::heaviest_bones(shares, 0);
    const auto joint = [&](std::size_t slot) { return static_cast<std::uint8_t>(bones[slot]); };
    primitive.joints.push_back({joint(0), joint(1), joint(2), 0});
    primitive.joint_weights.emplace_back(weights[0], weights[1], weights[2], 0);
}

void add_vertex(scene::Primitive& primitive, const studio::Vertex& vertex, const studio::Mdl& mdl) {
    if (!studio::is_in_reach(vertex.position))
        throw Error{Code::file_damaged, "{} has a vertex that is nowhere.", mdl.name};
    primitive.positions.push_back(scene_position(vertex.position));
    primitive.normals.push_back(scene_direction(direction_or(vertex.normal, {0, 0, 1})));
    primitive.uvs.push_back(studio::is_in_reach({vertex.uv, 0}) ? vertex.uv : Vec2{0});
    add_weights(primitive, vertex, mdl.bones.size());
}

/// By vertex: what a flex adds to its position and its normal.
using Deltas = std::map<std::uint32_t, std::pair<Vec3, Vec3>>;

scene::Morph morph_of(const Deltas& deltas) {
    scene::Morph morph;
    for (const auto& [vertex, delta] : deltas) {
        morph.vertices.push_back(vertex);
        morph.positions.push_back(scene_position(delta.first));
        morph.normals.push_back(scene_direction(delta.second));
    }
    return morph;
}

}  // namespace

void ModelParts::Piece::number_used_vertices() {
    places.resize(std::ranges::max(strips.triangles) + 1);
    for (const auto vertex : strips.triangles) places[vertex] = 0;
    for (std::size_t vertex = 0; vertex < places.size(); ++vertex) {
        if (!places[vertex]) continue;
        places[vertex] = static_cast<std::uint16_t>(used.size());
        used.push_back(static_cast<std::uint16_t>(vertex));
    }
}

void ModelParts::Piece::add_to(scene::Primitive& primitive, const std::vector<studio::Vertex>& vertices,
                               const studio::Mdl& mdl) const {
    const auto first = static_cast<std::uint32_t>(primitive.positions.size());
    const auto own = checked_range(vertices, static_cast<std::int64_t>(first_vertex), std::ssize(places), "vertex");
    for (const auto vertex : used) add_vertex(primitive, own[vertex], mdl);
    for (std::size_t corner = 0; corner < strips.triangles.size(); corner += 3) {
        for (const std::size_t turned : {0, 2, 1})
            primitive.indices.push_back(first + place_of(strips.triangles[corner + turned]).value_or(0));
    }
}

ModelParts::ModelParts(const studio::Mdl& mdl, std::vector<studio::MeshStrips> strips) : mdl_(mdl) {
    auto next_strips = strips.begin();
    std::size_t group_count = 0;
    scene::UniqueNames names;
    for (const auto& body_part : mdl.body_parts) {
        scene::BodyGroup group{valid_utf8(body_part.name.empty() ? "body" : body_part.name)};
        for (const auto& model : body_part.models) {
            Part part;
            for (const auto& mesh : model.meshes) {
                Piece piece{&mesh, model.first_vertex + mesh.first_vertex, group_count, std::move(*next_strips++)};
                group_count += piece.strips.groups.size();
                if (piece.strips.triangles.empty()) continue;
                piece.number_used_vertices();
                part.by_slot[mesh.slot].push_back(std::move(piece));
            }
            group.choices.push_back(part.by_slot.empty() ? std::nullopt : std::optional{parts_.size()});
            if (part.by_slot.empty()) continue;
            const auto source = last_name(model.name);
            part.name =
                names.add(body_part.models.size() == 1 ? group.name
                                                       : fmt::format("{}.{}", group.name, without_extension(source)));
            parts_.push_back(std::move(part));
        }
        if (group.choices.empty()) group.choices.emplace_back();
        body_groups_.push_back(std::move(group));
    }
}

scene::Mesh ModelParts::mesh_of(const Part& part, const std::vector<studio::Vertex>& vertices,
                                studio::LinkedReader& reader) const {
    scene::Mesh mesh{part.name};
    std::map<std::string, std::map<std::size_t, Deltas>> flexes;
    for (const auto& [slot, pieces] : part.by_slot) {
        auto& primitive = mesh.primitives.emplace_back(scene::Primitive{.material = slot});
        for (const auto& piece : pieces) {
            const auto first = static_cast<std::uint32_t>(primitive.positions.size());
            piece.add_to(primitive, vertices, mdl_);
            for (const auto& flex : studio::read_flexes(mdl_, reader, *piece.mesh)) {
                const auto [entry, is_new] = flexes.try_emplace(valid_utf8(flex.name));
                if (is_new) mesh.morph_names.push_back(entry->first);
                auto& deltas = entry->second[mesh.primitives.size() - 1];
                for (const auto& delta : flex.deltas) {
                    if (const auto place = piece.place_of(delta.vertex))
                        deltas[first + *place] = {delta.position, delta.normal};
                }
            }
        }
    }
    if (flexes.size() * mesh.primitives.size() > max_morphs_of_primitives) {
        throw Error{Code::limit_exceeded,
                    "{} has {} flexes on {} materials; the limit is {} in all.",
                    mdl_.name,
                    flexes.size(),
                    mesh.primitives.size(),
                    max_morphs_of_primitives};
    }
    for (const auto& name : mesh.morph_names) {
        for (std::size_t index = 0; index < mesh.primitives.size(); ++index)
            mesh.primitives[index].morphs.push_back(morph_of(flexes[name][index]));
    }
    return mesh;
}

std::vector<scene::Mesh> ModelParts::meshes(const std::vector<studio::Vertex>& vertices) const {
    auto reader = mdl_.reader();
    std::vector<scene::Mesh> meshes;
    meshes.reserve(parts_.size());
    for (const auto& part : parts_) meshes.push_back(mesh_of(part, vertices, reader));
    return meshes;
}

std::vector<image::Rgbe> ModelParts::arrange(const std::vector<std::vector<Vec3>>& light) const {
    std::vector<image::Rgbe> arranged;
    const auto add = [&](const Piece& piece) {
        const auto first = arranged.size();
        arranged.resize(first + piece.used.size());
        for (auto number = piece.first_group; const auto& group : piece.strips.groups) {
            if (number >= light.size() || light[number].size() != group.size())
                throw Error{Code::file_damaged, "The baked light does not fit the meshes of {}.", mdl_.name};
            for (auto value = light[number++].begin(); const auto vertex : group) {
                if (const auto place = piece.place_of(vertex)) arranged[first + *place] = image::to_rgbe(*value);
                ++value;
            }
        }
    };
    for (const auto& part : parts_) {
        for (const auto& [slot, pieces] : part.by_slot) std::ranges::for_each(pieces, add);
    }
    return arranged;
}

}  // namespace dh::source
