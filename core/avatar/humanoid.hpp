#pragma once

#include "core/avatar/avatar.hpp"

namespace dh::avatar {

inline constexpr std::array sides{"Left", "Right"};
inline constexpr std::array fingers{"Thumb", "Index", "Middle", "Ring", "Little"};
inline constexpr std::array finger_joints{"Proximal", "Intermediate", "Distal"};

/// Unity's 55 humanoid bones, and `Root`.
[[nodiscard]] const std::vector<std::string>& standard_bones();
/// From any letter case, with or without blanks.
[[nodiscard]] std::optional<std::string> standard_bone(std::string_view name);

/// By the names that Mixamo, Unity, Rigify, Unreal, MMD, VRoid, Biped and Ready Player Me give their bones.
[[nodiscard]] Rig recognise_rig(const Avatar& avatar);

/// An expression for each shape, if it has none, and blinks by their names, if it has none of those.
void recognise_expressions(Avatar& avatar);

/// Keeps a blink for each eye, or else one for both: all three would close the eyes twice.
void choose_one_blink(std::span<Expression> expressions);

struct Stance {
    /// To meters, with Y up, its left at +X, its soles at 0 and its hips above the origin.
    Mat4 upright{1};
    /// What its file's lengths were multiplied by, since no character is 2 cm or 170 m tall.
    float unit = 1;
};

/// Throws `not_humanoid`, `no_hip_bone` or `missing_bones`.
[[nodiscard]] Stance stance_of(const Avatar& avatar);

}  // namespace dh::avatar
