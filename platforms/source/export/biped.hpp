#pragma once

#include "platforms/source/compile/description.hpp"
#include "platforms/source/formats/studio/mdl.hpp"

namespace dh::source::playermodel {

/// ValveBiped at rest: 56 bones, facing -Y with its left at +X. A limb's bone points along its own +X.
using Biped = std::vector<compile::Bone>;

constexpr auto player_animations = "m_anm.mdl";

[[nodiscard]] Biped stock_biped();
/// As a game's own player animations have it.
[[nodiscard]] Biped biped_in(const studio::Mdl& animations);

/// `L_Hand` of `ValveBiped.Bip01_L_Hand`. Empty for a bone that is not ValveBiped's.
[[nodiscard]] std::string_view part_of(const compile::Bone& bone);
[[nodiscard]] std::optional<std::int32_t> find_biped_bone(std::span<const compile::Bone> bones, std::string_view part);

}  // namespace dh::source::playermodel
