#pragma once

#include "platforms/source/formats/studio/mdl.hpp"

namespace dh::source::studio {

/// One bone in its parent's frame. Each list has a key for every frame, or one for all.
struct BoneMotion {
    std::vector<Vec3> positions;
    std::vector<Quat> rotations;

    [[nodiscard]] Transform at(std::size_t frame) const {
        return {positions[std::min(frame, positions.size() - 1)], rotations[std::min(frame, rotations.size() - 1)]};
    }
};

struct Animation {
    std::size_t frames = 1;
    float frames_per_second = 30;
    /// For each of its model's bones. Of a delta animation, what it adds.
    std::vector<BoneMotion> bones;
};

/// `blocks` is the model's `.ani`, or empty.
[[nodiscard]] Animation read_animation(const Mdl& mdl, const Blend& blend, Bytes blocks);

}  // namespace dh::source::studio
