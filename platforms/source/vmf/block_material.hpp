#pragma once

#include "core/base/bytes.hpp"
#include "core/image/bitmap.hpp"

namespace dh::source::vmf {

/// A material that is made of a block's own picture.
struct BlockMaterial {
    enum class Kind : std::uint8_t { plain, glowing, water };

    /// Below `materials/`, for both files.
    std::string name;
    image::Bitmap picture;
    Kind kind = Kind::plain;

    [[nodiscard]] std::string vmt() const;
    [[nodiscard]] Buffer vtf() const;
};

}  // namespace dh::source::vmf
