#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/geometry/math.hpp"
#include "core/scene/asset.hpp"

namespace dh::scene {

/// Indices into the scene's lists.
using TextureId = std::size_t;
using MaterialId = std::size_t;

struct Texture {
    Asset png;
    bool point_sampled = false;
    bool clamp_u = false;
    bool clamp_v = false;
};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };
/// How a blended surface meets what is behind it.
enum class BlendMode : std::uint8_t { over, additive, multiply, multiply_twice };

struct Material {
    std::string owner;  ///< As an asset's.
    std::string path;   ///< As an asset's, without an extension.
    std::string name;   ///< Unique in its scene: the slot that meshes name.

    bool unlit = false;
    bool double_sided = false;
    std::optional<TextureId> base_color;
    std::optional<TextureId> normal;  ///< +Y up.
    /// Painted over `base_color` by the vertices' blend weights.
    std::optional<TextureId> second_color;
    Vec4 tint{1};  ///< Linear.
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    BlendMode blend_mode = BlendMode::over;
};

}  // namespace dh::scene
