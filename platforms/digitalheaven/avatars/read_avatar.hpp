#pragma once

#include "platforms/digitalheaven/avatars/shelf.hpp"

namespace dh::digitalheaven {

/// With what it inherits, and every patch and component applied. It has a rig only if it names one.
[[nodiscard]] avatar::Avatar read_avatar(const Barcode& barcode, const PalletFiles& files,
                                         const avatar::ReadModel& read_model);

[[nodiscard]] avatar::Material read_material(const Barcode& barcode, const PalletFiles& files);

/// Lays a `.dh-rig` over the avatar's own. Its bones are looked for under `armature` first.
void apply_rig(avatar::Avatar& avatar, const Json& rig, std::optional<avatar::NodeId> armature, Warnings& warnings);
void apply_spring_bone(avatar::Avatar& avatar, avatar::NodeId node, const Json& component);
void apply_eyes(avatar::Avatar& avatar, const Json& component);

/// Throws if there is none.
[[nodiscard]] avatar::NodeId node_named(const avatar::Avatar& avatar, const std::string& path,
                                        avatar::Avatar::Prefer prefer = avatar::Avatar::Prefer::bone);
/// From Euler angles in degrees, about Z, X and then Y; or from a quaternion's x, y, z and w.
[[nodiscard]] Quat rotation_in(const Json& json);

/// A pallet with one small avatar, by its files' paths.
[[nodiscard]] std::map<std::string, Buffer> sample_pallet();
constexpr auto sample_pallet_folder = "Source/org.sample/robot";
constexpr auto sample_barcode = "org.sample.robot:robot.dh-avatar";

}  // namespace dh::digitalheaven
