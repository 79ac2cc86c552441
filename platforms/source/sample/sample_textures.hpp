#pragma once

#include "core/image/picture.hpp"

/// Drawn by formula, since no game's art may ship. All are 128 pixels square and tile.
namespace dh::source::sample {

[[nodiscard]] image::Picture bricks();
/// In Source's convention, green pointing down.
[[nodiscard]] image::Picture brick_normals();
[[nodiscard]] image::Picture floor_tiles();
[[nodiscard]] image::Picture planks();
[[nodiscard]] image::Picture speckled(image::Rgba color);
[[nodiscard]] image::Picture grate();
/// "DH" in white on blue, with a red top left corner: any flip or turn shows.
[[nodiscard]] image::Picture sign();

}  // namespace dh::source::sample
