#pragma once

#include "core/image/environment.hpp"
#include "platforms/source/formats/vtf.hpp"

namespace dh::source::vtf {

/// What eight-bit pixels stand for. Wider ones are linear light, whichever this is.
enum class Encoding : bool {
    gamma,
    /// Linear, times the alpha, times 8.
    scaled_by_alpha,
};

/// One face of a sky or a cubemap, from its largest mip within `longest` pixels if it has one.
[[nodiscard]] image::LightGrid read_light(const File& file, std::size_t face, std::size_t longest, Encoding encoding,
                                          const std::stop_token& stop);

}  // namespace dh::source::vtf
