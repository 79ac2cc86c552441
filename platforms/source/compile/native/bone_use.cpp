#include "core/geometry/hull.hpp"
#include "platforms/source/compile/native/stages.hpp"

namespace dh::source::compile {

namespace {

/// What needs a bone needs its parent too, and the bone that drives it.
void pass_flags_on(std::span<std::uint32_t> flags, const Description& model) {
    using namespace studio::bone_flag;
    for (std::size_t index = 0; index < flags.size(); ++index) {
        if (model.bones[index].is_merged) flags[index] |= used_by_merge;
        if (const auto* helper = std::get_if<Helper>(&model.bones[index].procedure))
            flags[helper->control] |= flags[index];
    }
    for (auto index = flags.size(); index-- > 0;) {
        const auto& bone = model.bones[index];
        if (bone.parent >= 0) flags[bone.parent] |= flags[index];
        if (bone.procedure.index() != 0) flags[index] |= procedural;
    }
}

}  // namespace

HitboxSet hitboxes_from_vertices(const Description& model) {
    std::vector<Box> boxes(model.bones.size(), model.hitboxes_hold_origins ? Box{Vec3{0}, Vec3{0}} : Box{});
    const auto add = [&](std::size_t bone, Vec3 point) { boxes[bone].add({point, point}); };
    auto inwards = frames_of(model.bones);
    for (auto& frame : inwards) frame = frame.inverse();
    model.for_each_mesh([&](const Mesh& mesh) {
        for (const auto& vertex : mesh.vertices) {
            for (const auto bone : std::span{vertex.bones}.first(vertex.bone_count))
                add(bone, inwards[bone] * vertex.position);
        }
    });
    for (const auto& bone : model.bones) {
        if (bone.parent >= 0) add(bone.parent, bone.position);
    }
    HitboxSet set;
    for (std::int32_t bone = 0; bone < std::ssize(boxes); ++bone) {
        if (glm::all(glm::greaterThan(boxes[bone].size(), Vec3{1}))) set.boxes.push_back({bone, 0, boxes[bone]});
    }
    return set;
}

Box bounds_in(const Animation& animation, const Description& model) {
    constexpr std::size_t most_frames_tried = 64;
    const auto rest = frames_of(model.bones);
    const bool is_delta = (animation.flags & studio::motion::delta) != 0;
    Box bounds;
    for (std::size_t frame = 0; frame < animation.frames.size();
         frame += 1 + animation.frames.size() / most_frames_tried) {
        // A delta is laid over whatever plays, for which the first animation stands.
        const auto& pose = is_delta ? model.animations.front().frames.front() : animation.frames[frame];
        auto frames = frames_of(model.bones, pose);
        for (const auto& box : model.hitbox_sets.front().boxes)
            bounds.add(Box::around(transformed(geometry::box_hull(box.bounds), frames[box.bone]).points));
        for (std::size_t bone = 0; bone < frames.size(); ++bone) frames[bone] = frames[bone] * rest[bone].inverse();
        model.for_each_mesh([&](const Mesh& mesh) {
            for (const auto& vertex : mesh.vertices) {
                Vec3 point{0};
                for (std::size_t slot = 0; slot < vertex.bone_count; ++slot)
                    point += vertex.weights[slot] * (frames[vertex.bones[slot]] * vertex.position);
                bounds.add({point, point});
            }
        });
        if (is_delta) break;
    }
    return bounds.lower.x <= bounds.upper.x ? bounds : Box{Vec3{0}, Vec3{0}};
}

std::vector<std::uint32_t> bone_flags(const Description& model) {
    using namespace studio::bone_flag;
    std::vector<std::uint32_t> flags(model.bones.size());
    model.for_each_mesh([&](const Mesh& mesh) {
        for (std::size_t lod = 0; lod < mesh.triangles.size(); ++lod) {
            for (const auto corner : mesh.triangles[lod]) {
                const auto& vertex = mesh.vertices[corner];
                for (const auto bone : std::span{vertex.bones}.first(vertex.bone_count))
                    flags[bone] |= used_by_first_lod << lod;
            }
        }
    });
    for (const auto& set : model.hitbox_sets) {
        for (const auto& box : set.boxes) flags[box.bone] |= used_by_hitbox;
    }
    for (const auto& attachment : model.attachments) flags[attachment.bone] |= used_by_attachment;
    for (const auto& chain : model.ik_chains) flags[chain.end] |= used_by_attachment;
    for (const auto& mouth : model.mouths) flags[mouth.bone] |= used_by_attachment;
    for (const auto& part : model.body_parts) {
        for (const auto& choice : part.choices) {
            for (const auto& eyeball : choice.eyeballs) flags[eyeball.bone] |= used_by_attachment;
        }
    }
    pass_flags_on(flags, model);
    return flags;
}

std::vector<std::optional<std::size_t>> solids_by_bone(const Description& model) {
    std::vector<std::optional<std::size_t>> solids(model.bones.size());
    for (std::size_t index = 0; index < model.physics.solids.size(); ++index) {
        if (const auto bone = model.physics.solids[index].bone) solids[*bone] = index;
    }
    for (std::size_t bone = 0; bone < solids.size(); ++bone) {
        if (!solids[bone] && model.bones[bone].parent >= 0) solids[bone] = solids[model.bones[bone].parent];
    }
    return solids;
}

}  // namespace dh::source::compile
