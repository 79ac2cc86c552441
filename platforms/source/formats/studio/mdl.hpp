#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/geometry/transform.hpp"
#include "platforms/source/formats/studio/linked_reader.hpp"

namespace dh::source::studio {

constexpr std::size_t max_flexes = 4096;
constexpr std::size_t max_includes = 256;

/// False for what is no number, or farther out than any model reaches.
[[nodiscard]] inline bool is_in_reach(Vec3 position) {
    return glm::all(glm::lessThan(glm::abs(position), Vec3{1e7F}));
}

struct Bone {
    std::string name;
    std::optional<std::size_t> parent;  ///< Comes before it.
    Transform reference;
    Transform inverse_bind;
    BoneRecord record;
};

/// Animations, and how much of each. The shares sum to 1.
using Blend = std::vector<std::pair<std::size_t, float>>;

struct Sequence {
    std::string name;
    std::string activity;
    std::uint32_t flags = 0;
    /// First what plays while its pose parameters are 0, and then each other animation that they lead to.
    std::vector<Blend> blends;
    /// How much it moves each bone.
    std::vector<float> bone_weights;
};

struct SubModel {
    std::string name;
    std::size_t first_vertex = 0;
    std::vector<Placed<MeshRecord>> meshes;  ///< Each one's slot is valid.
};

struct BodyPart {
    std::string name;
    /// An entity's `body`, divided by this, picks among `models`.
    std::int32_t base = 1;
    std::vector<SubModel> models;
};

/// An `.mdl` of version 44 to 49, with the indices between its lists checked. Names keep their bytes.
struct Mdl {
    /// Anything else is refused with what it looks like.
    Mdl(Buffer file, std::string file_name);

    [[nodiscard]] LinkedReader reader() const { return {bytes, name}; }
    /// False for one that only holds animations, which has no other files.
    [[nodiscard]] bool has_meshes() const;

    Buffer bytes;
    std::string name;
    Header header;
    std::string surface;
    std::vector<Bone> bones;
    std::vector<std::string> textures;
    std::vector<std::string> texture_folders;
    /// The texture of each slot. There is at least one.
    std::vector<std::vector<std::size_t>> skins;
    std::vector<BodyPart> body_parts;
    std::vector<std::string> flex_names;
    std::vector<Placed<AnimationRecord>> animations;
    /// Without those that are only declared.
    std::vector<Sequence> sequences;
    std::vector<std::string> includes;
    /// The `.ani`, when an animation may lie in it.
    std::string block_file;
    std::vector<BlockRecord> blocks;
};

/// Throws unless a file that was made with `mdl` carries its checksum.
void require_companion(const Mdl& mdl, std::uint32_t checksum, std::string_view file);

}  // namespace dh::source::studio
