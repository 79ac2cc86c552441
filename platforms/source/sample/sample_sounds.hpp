#pragma once

#include <map>
#include <string>

#include "core/base/bytes.hpp"

namespace dh::source::sample {

/// The sample game's sounds, its sound script and its two soundscapes, by their paths.
[[nodiscard]] std::map<std::string, Buffer> sample_sounds();

}  // namespace dh::source::sample
