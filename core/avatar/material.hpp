#pragma once

#include <functional>
#include <memory>
#include <string>

#include "core/archive/blob.hpp"
#include "core/geometry/math.hpp"
#include "core/image/sample.hpp"

namespace dh::avatar {

/// A recipe: nothing is decoded until `load` is called, which may throw.
struct Texture {
    /// Textures with the same name are the same.
    std::string name;
    std::function<image::Bitmap()> load;
    image::Wrap wrap = image::Wrap::repeat;
    bool is_point_sampled = false;

    explicit operator bool() const { return load != nullptr; }
};

/// Of a PNG, JPEG, TGA, BMP, GIF or PSD.
[[nodiscard]] Texture texture_of(const archive::Blob& file);
/// It fails with `reason`, and so is only reported if a mesh wears it.
[[nodiscard]] Texture missing_texture(const std::string& reason);
/// One of red, green, blue and alpha, from 0, as grey.
[[nodiscard]] Texture channel_of(Texture texture, std::size_t channel);

enum class AlphaMode : std::uint8_t { opaque, mask, blend };
enum class Shading : std::uint8_t { lit, toon, unlit };

struct Material {
    std::string name;
    Texture color;
    /// Green is up.
    Texture normal;
    /// Grey, to multiply `roughness` by.
    Texture roughness_map;
    Texture emission_map;
    /// These two are linear.
    Vec4 tint{1};
    Vec3 emission{0};
    float roughness = 1;
    AlphaMode alpha = AlphaMode::opaque;
    float cutoff = 0.5;
    Shading shading = Shading::lit;
    bool is_two_sided = false;
    bool is_glass = false;
    /// Its textures are read at `uv_offset + uv_u * u + uv_v * v`, from the top left.
    Vec2 uv_offset{0};
    Vec2 uv_u{1, 0};
    Vec2 uv_v{0, 1};
};

/// From sRGB.
[[nodiscard]] Vec4 linear_tint(Vec4 color);

}  // namespace dh::avatar
