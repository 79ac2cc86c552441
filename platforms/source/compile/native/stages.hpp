#pragma once

#include "core/base/bytes.hpp"
#include "platforms/source/compile/description.hpp"
#include "platforms/source/compile/limits.hpp"
#include "platforms/source/formats/studio/linked_writer.hpp"

namespace dh::source::compile {

/// A sub-model that is too large goes on in further body parts, which the same `body` picks.
void split_to_limits(std::vector<BodyPart>& parts);

[[nodiscard]] HitboxSet hitboxes_from_vertices(const Description& model);
/// Of its vertices and hitboxes in every frame.
[[nodiscard]] Box bounds_in(const Animation& animation, const Description& model);
[[nodiscard]] std::vector<std::uint32_t> bone_flags(const Description& model);

/// What one step of each bone's stored positions and angles is worth.
struct BoneSteps {
    Vec3 position;
    Vec3 angles;
};

[[nodiscard]] std::vector<BoneSteps> steps_for(const Description& model);
/// Gives where they start.
studio::Offset add_tracks(studio::LinkedWriter& file, const Animation& animation, std::span<const Bone> bones,
                          std::span<const BoneSteps> steps);
/// The body parts, with their meshes, flexes and eyeballs.
[[nodiscard]] studio::Table add_body_parts(studio::LinkedWriter& file, const Description& model);

/// Each leaves its checksum at 0.
[[nodiscard]] Buffer write_mdl(const Description& model);
[[nodiscard]] Buffer write_vvd(const Description& model);
[[nodiscard]] Buffer write_vtx(const Description& model);
[[nodiscard]] Buffer write_phy(const Description& model);

/// For each bone, that of the ragdoll's solids which it or the nearest above it has.
[[nodiscard]] std::vector<std::optional<std::size_t>> solids_by_bone(const Description& model);

}  // namespace dh::source::compile
