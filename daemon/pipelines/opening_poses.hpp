#pragma once

#include "core/scene/scene.hpp"

namespace dh::daemon {

/// For a format that cannot be played: doors that start open are opened, and trains put on their tracks.
void take_opening_poses(scene::Scene& scene);

}  // namespace dh::daemon
