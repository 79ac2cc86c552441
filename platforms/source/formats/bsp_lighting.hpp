#pragma once

#include <glm/mat3x3.hpp>

#include <numbers>
#include <optional>
#include <span>

#include "core/image/hdr.hpp"
#include "platforms/source/formats/bsp_surfaces.hpp"

namespace dh::source::bsp {

[[nodiscard]] inline Vec3 light_of(Luxel luxel) {
    // The clamp keeps sums of nonsense finite.
    return Vec3{luxel.r, luxel.g, luxel.b} *
           (image::power_of_two(std::clamp<int>(luxel.exponent, -100, 64)) * (1.0F / 255));
}

/// As columns: where bumped light comes from, along a surface's tangent, its second tangent and its normal.
inline const glm::mat3 bump_basis{Vec3{0.816497F, 0, std::numbers::inv_sqrt3},
                                  Vec3{-0.408248F, 0.707107F, std::numbers::inv_sqrt3},
                                  Vec3{-0.408248F, -0.707107F, std::numbers::inv_sqrt3}};

/// One face's baked light: a grid of luxels for each of its styles, at the surface's own normal.
struct FaceLight {
    struct Layer {
        std::uint8_t style = 0;
        /// The flat grid, and after it those of a bumped face.
        Bytes luxels;

        [[nodiscard]] Vec3 at(std::size_t luxel) const {
            Luxel value{};
            std::memcpy(&value, &luxels[luxel * sizeof(Luxel)], sizeof(Luxel));
            return light_of(value);
        }
    };

    image::Size size;
    std::array<Layer, 4> slots;
    std::size_t layer_count = 0;

    [[nodiscard]] bool is_bumped() const { return slots[0].luxels.size() > size.area() * sizeof(Luxel); }
    [[nodiscard]] std::span<const Layer> layers() const { return std::span{slots}.first(layer_count); }
};

/// Finds each face's light from the face's own offset. Borrows `surfaces`.
///
/// A style is one grid, or four on a bumped face. Counter-Strike: Global Offensive's compilers put more data after
/// each style, and do not say how much: that is worked out from the map.
class Lighting {
public:
    explicit Lighting(const Surfaces& surfaces);

    /// Nothing for a face that takes no light. Throws when its light is not inside the lump.
    [[nodiscard]] std::optional<FaceLight> of(const Face& face) const { return locate(face, extra_bytes_per_luxel_); }

private:
    [[nodiscard]] std::optional<FaceLight> locate(const Face& face, std::size_t extra_bytes_per_luxel) const;
    [[nodiscard]] std::size_t grids_per_style(const Face& face) const;
    [[nodiscard]] std::optional<float> misfit(std::size_t extra_bytes_per_luxel) const;

    const Surfaces& surfaces_;
    std::size_t extra_bytes_per_luxel_ = 0;
};

}  // namespace dh::source::bsp
