#pragma once

#include "platforms/source/export/pieces.hpp"

namespace dh::source::playermodel {

/// A stock citizen's fifteen bodies, around the avatar's own vertices.
[[nodiscard]] compile::Physics build_ragdoll(std::span<const Piece> pieces, const Skeleton& skeleton,
                                             const Biped& biped);
/// Its seventeen hitboxes likewise.
[[nodiscard]] compile::HitboxSet build_hitboxes(std::span<const Piece> pieces, const Skeleton& skeleton);

/// For each of `bones`, and in its frame: at most 96 points whose hull is that of the vertices which mostly ride it, or
/// ride a bone below it that is not among `bones`. Those that swing, and the outermost few, do not count.
[[nodiscard]] std::vector<std::vector<Vec3>> outlines_of(std::span<const std::int32_t> bones,
                                                         std::span<const Piece> pieces, const Skeleton& skeleton);

}  // namespace dh::source::playermodel
