#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/bytes.hpp"
#include "core/geometry/box.hpp"
#include "platforms/source/formats/studio/records.hpp"

namespace dh::source::sample {

/// A bone in its parent's frame. The angles are radians about x, then y, then z.
struct BonePose {
    Vec3 position{0};
    Vec3 angles{0};
};

struct ModelBone {
    std::string name = "root";
    int parent = -1;
    BonePose pose;
};

struct ModelMesh {
    int slot = 0;
    std::vector<studio::Vertex> vertices;
    /// Clockwise.
    std::vector<std::uint16_t> triangles;
};

struct ModelSequence {
    std::string name = "idle";
    std::uint32_t flags = 0;
    /// A pose for each bone in each frame. Without any it is one frame of the reference pose.
    std::vector<std::vector<BonePose>> frames;
    int section_frames = 0;
    bool is_in_ani = false;
};

/// Enough of a studio model to be imported. It has no hitboxes, so it is not for the game.
struct ModelSource {
    using SubModel = std::vector<ModelMesh>;

    std::vector<std::vector<SubModel>> body_parts;
    std::vector<std::string> textures;
    std::vector<std::string> texture_folders{""};
    std::vector<std::vector<std::uint16_t>> skins{{0}};
    std::vector<ModelBone> bones{ModelBone{}};
    std::vector<ModelSequence> sequences{ModelSequence{}};
    std::vector<std::string> includes;
    int version = 48;
    /// With one it has bounds and physics, and is solid.
    std::optional<Box> solid;
};

constexpr std::uint32_t model_checksum = 0x5a3d1e;

/// The six outsides of a box, each with the whole texture.
[[nodiscard]] ModelMesh box_mesh(Vec3 lower, Vec3 upper, std::uint8_t bone = 0, int slot = 0);

/// By path: `<stem>.mdl` and those of its companions that it needs.
[[nodiscard]] std::map<std::string, Buffer> build_model(const std::string& stem, const ModelSource& source);

}  // namespace dh::source::sample
