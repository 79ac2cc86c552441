#pragma once

#include <span>

#include "platforms/source/compile/description.hpp"

namespace dh::source::playermodel {

struct Splats {
    /// In indices.
    std::size_t worst = 0;
    /// For each mesh and each of its triangles: whether it is in a splat over the budget.
    std::vector<std::vector<std::uint8_t>> is_over;
};

/// A splat of blood copies each triangle that faces the shot within a square of 16 inches, straight through the model.
/// This sweeps that square over the meshes from 24 directions. It errs high: a triangle counts by its bounds, and as
/// two where the square's edge cuts it.
[[nodiscard]] Splats measure_splats(std::span<const compile::Mesh* const> meshes, std::size_t budget = SIZE_MAX);

}  // namespace dh::source::playermodel
