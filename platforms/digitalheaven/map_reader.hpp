#pragma once

#include "core/base/text.hpp"
#include "core/logic/level.hpp"

namespace dh::digitalheaven {

/// As much of a map file as it takes to play it. People edit these, so comments and trailing commas pass.
[[nodiscard]] logic::Level read_level(Bytes file, std::string_view name);

}  // namespace dh::digitalheaven
