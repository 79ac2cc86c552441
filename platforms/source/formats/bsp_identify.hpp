#pragma once

#include <optional>
#include <string_view>

#include "core/base/bytes.hpp"

namespace dh::source::bsp {

/// Unless `head`, as long as a header if the file is, starts a Source map of a version that we read, throws one
/// sentence that says what it does start.
void require_readable_map(Bytes head, std::string_view name);

/// The version of such a map, or nothing where that would throw.
[[nodiscard]] std::optional<std::uint32_t> readable_version(Bytes head);

}  // namespace dh::source::bsp
