#pragma once

#include "core/base/progress.hpp"
#include "core/scene/material.hpp"

namespace dh::scene {

/// Light and dark gray squares, for what is missing. It belongs to the scene's own pallet.
[[nodiscard]] Texture checker_texture();

struct ProducedTexture {
    Buffer png;
    /// The asset's key, or empty for a stand-in, which the next import must try again.
    Hash key;
};

/// A texture that turns out to be damaged costs a warning, and draws as the checker.
[[nodiscard]] ProducedTexture produce_or_checker(const Texture& texture, Progress& progress);

}  // namespace dh::scene
