#include "core/scene/pose.hpp"

#include <algorithm>

namespace dh::scene {

namespace {

void skin(Primitive& primitive, std::span<const Transform> moves) {
    const auto blend = [&](std::size_t vertex, auto move) {
        Vec3 sum{0};
        const auto weights = primitive.joint_weights[vertex];
        for (int joint = 0; joint < 4 && weights[joint] > 0; ++joint)
            sum += weights[joint] * move(moves[primitive.joints[vertex][joint]]);
        return sum;
    };
    const auto turned = [&](std::size_t vertex, Vec3 vector) {
        return blend(vertex, [&](const Transform& move) { return move.rotation * vector; });
    };
    for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
        auto& position = primitive.positions[vertex];
        position = blend(vertex, [&](const Transform& move) { return move * position; });
        auto& normal = primitive.normals[vertex];
        normal = direction_or(turned(vertex, normal), normal);
    }
    for (auto& morph : primitive.morphs) {
        for (std::size_t index = 0; index < morph.vertices.size(); ++index) {
            morph.positions[index] = turned(morph.vertices[index], morph.positions[index]);
            morph.normals[index] = turned(morph.vertices[index], morph.normals[index]);
        }
    }
}

bool is_rigid(const Mesh& part) {
    return std::ranges::all_of(part.primitives, [](const Primitive& primitive) {
        return std::ranges::all_of(primitive.joint_weights, [](Vec4 weights) { return weights[1] == 0; });
    });
}

/// Gives the same motion to a frame that is `offset` within the bone's.
void move_frame(Track& track, const Transform& offset) {
    track.positions.resize(std::max(track.positions.size(), track.rotations.size()), Vec3{track.positions.front()});
    for (std::size_t key = 0; key < track.positions.size(); ++key)
        track.positions[key] += track.rotations[std::min(key, track.rotations.size() - 1)] * offset.position;
    for (auto& rotation : track.rotations) rotation = unit_rotation(rotation * offset.rotation);
}

}  // namespace

void bake_rest_pose(ModelData& model) {
    std::vector<Transform> in_model;
    std::vector<Transform> moves;
    for (auto& bone : model.bones) {
        in_model.push_back(bone.parent ? in_model[*bone.parent] * bone.rest : bone.rest);
        moves.push_back(in_model.back() * bone.inverse_bind);
        bone.inverse_bind = in_model.back().inverse();
    }
    for (auto& part : model.parts) {
        for (auto& primitive : part.primitives) skin(primitive, moves);
    }
}

void bake_rest_pose_if_rigid(ModelData& model) {
    if (!std::ranges::all_of(model.parts, is_rigid)) return;
    bake_rest_pose(model);
    if (model.bones.size() != 1) return;
    auto& bone = model.bones.front();
    for (auto& [id, clip] : model.clips) move_frame(clip.tracks.front(), bone.inverse_bind);
    bone.rest = bone.inverse_bind = {};
}

}  // namespace dh::scene
