#pragma once

#include <map>

#include "core/base/text.hpp"
#include "platforms/source/compile/description.hpp"
#include "platforms/source/formats/studio/weights.hpp"

namespace dh::source::compile {

struct SmdCorner {
    Vec3 position{0};
    Vec3 normal{0};
    Vec2 uv{0};
    /// Of the file's own bones.
    studio::BoneWeights skin;
};

struct SmdPoint {
    std::size_t number = 0;
    Vec3 position{0};
    Vec3 normal{0};
};

/// An SMD or a VTA.
struct Smd {
    std::string name;
    float scale = 1;  ///< Its lengths have been multiplied by it.
    /// At rest as its first frame has them.
    std::vector<Bone> bones;
    std::vector<std::vector<Transform>> frames;
    /// By material, in the order of their first triangles. Counter-clockwise.
    std::vector<std::pair<std::string, std::vector<SmdCorner>>> triangles;
    /// By frame: in the first every vertex, and in the others those that have moved.
    std::map<int, std::vector<SmdPoint>> shapes;
};

[[nodiscard]] Smd read_smd(const Path& file, float scale);

}  // namespace dh::source::compile
