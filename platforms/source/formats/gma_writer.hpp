#pragma once

#include <map>
#include <string>

#include "core/base/bytes.hpp"

namespace dh::source {

/// An addon of version 3, with no time in it. The title and the description must hold no NUL.
[[nodiscard]] Buffer write_gma(std::string_view title, std::string_view description,
                               const std::map<std::string, Buffer>& files);

}  // namespace dh::source
