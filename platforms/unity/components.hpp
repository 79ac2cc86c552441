#pragma once

#include "platforms/unity/prefab.hpp"

namespace dh::unity {

/// Renderers' materials and shapes, what is switched off, PhysBones, Dynamic Bones, and VRChat's eyes.
void apply_objects(avatar::Avatar& avatar, const Objects& objects, const Package& package, Warnings& warnings);

}  // namespace dh::unity
