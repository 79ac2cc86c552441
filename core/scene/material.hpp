#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry/math.hpp"
#include "core/image/picture.hpp"
#include "core/scene/asset.hpp"

namespace dh::scene {

/// Indices into the scene's lists.
using TextureId = std::size_t;
using MaterialId = std::size_t;

using TextureSlot = std::optional<TextureId>;

/// A texture that is made for a material is `<name>.<8 hex digits of its key>.<one of these>.png`.
inline constexpr auto derived_kinds = std::to_array<std::string_view>(
    {"selfillum", "envmask", "mr", "flipbook", "solid", "premultiplied", "painted", "frame", "filter"});

struct Texture {
    Asset png;
    bool point_sampled = false;
    bool clamp_u = false;
    bool clamp_v = false;
};

/// Scaled, turned and then moved, as KHR_texture_transform has it.
struct UvTransform {
    Vec2 scale{1};
    float rotation = 0;  ///< Radians.
    Vec2 offset{0};

    bool operator==(const UvTransform&) const = default;
};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };
/// How a blended surface meets what is behind it.
enum class BlendMode : std::uint8_t { over, additive, multiply, multiply_twice };
/// How a layer meets the colour under it.
enum class LayerMode : std::uint8_t { lerp, add, multiply, multiply_twice };

/// Lets the brightness of a painted layer, and of the base, decide where its edge runs.
struct LuminanceBlend {
    Vec2 base_range{0, 1};
    Vec2 range{0, 1};
    float own_share = 1;  ///< How much the layer's own brightness counts, against the base's.
    Vec2 weight_range{0, 1};

    bool operator==(const LuminanceBlend&) const = default;
};

struct Layer {
    TextureSlot color;
    TextureSlot normal;
    UvTransform uv;
    LayerMode mode = LayerMode::lerp;
    float strength = 1;
    Vec3 tint{1};
    /// The channel of the vertices' blend weights that paints it on.
    std::optional<std::size_t> weight_channel;
    /// Its green is the weight at which the layer sets in, and its red how softly.
    TextureSlot modulation;
    UvTransform modulation_uv;
    std::optional<LuminanceBlend> luminance;

    bool operator==(const Layer&) const = default;
};

/// Frames in rows from the top left, played in a loop.
struct Flipbook {
    TextureSlot color;  ///< Nothing where the material's own does not move.
    TextureSlot normal;
    TextureSlot emissive;
    TextureSlot metallic_roughness;
    image::Size grid;
    std::size_t frames = 0;
    float frames_per_second = 30;

    bool operator==(const Flipbook&) const = default;
};

/// A cubemap added to the surface. `roughness` and `metallic` stand in for it where it cannot be drawn.
struct Reflection {
    Vec3 tint{1};
    TextureSlot mask;
    bool masked_by_base_alpha = false;  ///< It reflects where that is low.
    float fresnel = 1;                  ///< The strength head-on.
    float contrast = 0;
    float saturation = 1;
    std::optional<float> light_scale;

    bool operator==(const Reflection&) const = default;
};

struct Water {
    Vec3 fog_color{0};
    std::optional<float> fog_meters;  ///< Where nothing shows through any more.
    std::optional<float> meters_per_tile;

    bool operator==(const Water&) const = default;
};

struct Glass {
    Vec3 tint{1};
    float roughness = 0;

    bool operator==(const Glass&) const = default;
};

/// Colours are linear. Its own textures are always still ones, so that it draws without anything that it can add.
struct Material {
    std::string owner;  ///< As an asset's.
    std::string path;   ///< As an asset's, without an extension.
    std::string name;   ///< Unique in its scene: the slot that meshes name.

    bool unlit = false;
    bool double_sided = false;
    bool is_decal = false;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    BlendMode blend_mode = BlendMode::over;

    TextureSlot base_color;
    Vec4 tint{1};
    TextureSlot normal;  ///< +Y up.
    TextureSlot occlusion;
    TextureSlot emissive;
    Vec3 emissive_color{0};          ///< May pass 1.
    TextureSlot metallic_roughness;  ///< Packed as glTF has it.
    float metallic = 0;
    float roughness = 1;

    UvTransform uv;
    UvTransform normal_uv;
    Vec2 uv_scroll{0};  ///< Tiles a second.
    /// Tiles a meter, of textures that are projected along the three axes. A map's faces have UVs that do the same.
    std::optional<float> triplanar_scale;

    std::vector<Layer> layers;
    std::optional<Flipbook> flipbook;
    std::optional<Reflection> reflection;
    std::optional<Water> water;
    std::optional<Glass> glass;
    /// What it is made of, such as `stone`. May be empty.
    std::string surface;

    /// These two stand in for `base_color` at need. Where its alpha is a mask: the same without that, for a tint that
    /// blends.
    TextureSlot solid_color;
    /// Where it adds or multiplies: all that it adds, or multiplies by, in the colour alone.
    TextureSlot filter_color;

    bool operator==(const Material&) const = default;

    /// What `emissive_color` must be divided by to stay within 1.
    [[nodiscard]] float emissive_strength() const;
    /// Whether it reads the vertices' blend weights.
    [[nodiscard]] bool is_painted() const;
    /// Of every slot that is filled, but for the two that stand in.
    void for_each_texture(const std::function<void(TextureId&)>& visit);
};

/// What one placement multiplies its materials by: linear light and opacity, from 0 to 255.
using Tint = image::Rgba;
constexpr Tint no_tint{255, 255, 255, 255};

/// `.tint-rrggbbaa`, or empty for no tint.
[[nodiscard]] std::string tint_suffix(Tint tint);
/// With that suffix on its name and its path.
[[nodiscard]] Material tinted(Material material, Tint tint);

}  // namespace dh::scene
