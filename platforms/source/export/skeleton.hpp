#pragma once

#include "platforms/source/export/context.hpp"

namespace dh::source::playermodel {

/// An avatar's bones as ValveBiped's, and after those its own.
struct Skeleton {
    /// From the avatar's frame to the model's.
    avatar::Mat4 to_model{1};
    /// Against its own size.
    float scale = 1;
    Vec3 eyes{0};

    std::vector<compile::Bone> bones;
    /// In the model's frame.
    std::vector<Transform> frames;
    /// The bone that each of the avatar's nodes moves with. The fit leaves those that are not ValveBiped's at -1.
    std::vector<std::int32_t> bone_of;
    std::map<std::string, std::string> renamed;

    /// Of one that is always there: any but a finger.
    [[nodiscard]] std::int32_t operator[](std::string_view part) const {
        return find_biped_bone(bones, part).value_or(0);
    }
    [[nodiscard]] Vec3 place(Vec3 in_avatar) const { return to_model * Vec4{in_avatar, 1}; }
    [[nodiscard]] Quat turn(const avatar::Node& node) const { return avatar::rotation_of(to_model * node.world); }
    std::int32_t add(std::string name, std::int32_t parent, const Transform& frame);
};

constexpr float inches_a_meter = 39.37F;
/// The turn of an attachment or an eye that looks the way the model does.
inline const Quat facing_forwards = compile::quarter_turn.inverse().rotation;

/// Scales the avatar, and lays ValveBiped's bones into it.
[[nodiscard]] Skeleton fit_biped(Context& context);
/// The eyes, the springs and whatever else a mesh follows, as far as the engine's limit allows.
void add_own_bones(Skeleton& skeleton, Context& context);

/// `weight` is the gravity on it that its parent does not bear already, in inches a second squared.
[[nodiscard]] studio::JiggleRecord jiggle_of(const avatar::Spring& spring, float length, float weight,
                                             const protocol::PlayermodelSettings& settings);

}  // namespace dh::source::playermodel
