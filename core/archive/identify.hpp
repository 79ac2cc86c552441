#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "core/base/bytes.hpp"

namespace dh::archive {

/// How many of a file's first bytes `identify` wants.
constexpr std::size_t identifying_size = 2048;

/// What a file of an everyday kind looks like, as a phrase that follows "looks like": "a 7-Zip archive".
[[nodiscard]] std::optional<std::string_view> identify(Bytes head);

}  // namespace dh::archive
