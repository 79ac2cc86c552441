#pragma once

#include "core/scene/material.hpp"

namespace dh::scene {

/// Light and dark gray squares, for what is missing. It belongs to the scene's own pallet.
[[nodiscard]] Texture checker_texture();

}  // namespace dh::scene
