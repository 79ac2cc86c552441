#pragma once

#include <string>
#include <string_view>

#include "core/base/bytes.hpp"

namespace dh {

[[nodiscard]] std::string to_base64(Bytes bytes);
[[nodiscard]] Buffer from_base64(std::string_view text);

}  // namespace dh
