#pragma once

#include "core/base/warnings.hpp"
#include "protocol/options/convert.hpp"

namespace dh::daemon::pipelines {

enum class Conversion : std::uint8_t { level_to_blocks, blocks_to_shapes, blocks_to_blocks };

/// One command takes the options of all three, so each says which of those given it has no use for.
void warn_of_unused(const protocol::ConvertOptions& options, Conversion conversion, Warnings& warnings);

}  // namespace dh::daemon::pipelines
