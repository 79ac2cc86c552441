#pragma once

#include <string_view>

namespace dh::source {

/// Whether a material's condition, in lower case, holds on the PC that we import for: shader model 3, GPU level 3,
/// HDR and sRGB blending. `>=dx90`, `gpu<2`, `hdr` and `!360` are conditions; any other word is false.
[[nodiscard]] bool condition_holds(std::string_view condition);

}  // namespace dh::source
