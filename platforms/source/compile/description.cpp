#include "platforms/source/compile/description.hpp"

namespace dh::source::compile {

std::vector<Transform> frames_of(std::span<const Bone> bones, std::span<const Transform> pose) {
    std::vector<Transform> frames;
    frames.reserve(bones.size());
    for (const auto& bone : bones) {
        const auto local = pose.empty() ? bone.rest() : pose[frames.size()];
        frames.push_back(bone.parent < 0 ? local : frames[bone.parent] * local);
    }
    return frames;
}

}  // namespace dh::source::compile
