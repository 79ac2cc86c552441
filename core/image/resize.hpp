#pragma once

#include "core/image/picture.hpp"

namespace dh::image {

/// What a picture's pixels mean, which decides how they are averaged. Alpha is always a number of its own.
enum class Texels : std::uint8_t {
    color,
    data,
    normals,
    /// Never mixed.
    palette,
};

/// `size` with its longer side at most `longest`, in the same proportions.
[[nodiscard]] Size fitted(Size size, std::size_t longest);

/// Each pixel is the mean of those that it covers. Of the source, no more than a band is held at a time.
[[nodiscard]] Picture resized(Picture picture, Size size, Texels texels);

}  // namespace dh::image
