#pragma once

#include <stop_token>

#include "platforms/source/compile/description.hpp"
#include "platforms/source/compile/validate.hpp"

namespace dh::source::compile {

/// Throws `limit_exceeded`, naming it, for what the engine would not load.
[[nodiscard]] CompiledFiles compile_natively(Description model, const std::stop_token& stop);

}  // namespace dh::source::compile
