#pragma once

#include <glm/vec3.hpp>

#include <cstdint>
#include <vector>

#include "core/base/bytes.hpp"
#include "core/image/picture.hpp"

namespace dh::image {

/// Radiance's pixel: three mantissas that share an exponent. Its brightest channel is within 0.4%.
struct Rgbe {
    std::uint8_t r = 0, g = 0, b = 0, exponent = 0;
};

[[nodiscard]] Rgbe to_rgbe(glm::vec3 light);
[[nodiscard]] glm::vec3 to_light(Rgbe pixel);

/// Linear light, top row first.
struct HdrImage {
    Size size;
    std::vector<Rgbe> pixels;
};

/// A Radiance `.hdr` file.
[[nodiscard]] Buffer encode_hdr(const HdrImage& image);

/// In sRGB, with `white` as its brightest light. Borrows `image`.
[[nodiscard]] Picture clamped(const HdrImage& image, float white);

}  // namespace dh::image
