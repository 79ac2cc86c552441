#pragma once

#include "daemon/pipelines/level_files.hpp"
#include "platforms/minecraft/schematic.hpp"
#include "protocol/convert.hpp"

/// What a conversion ends in, whichever way it goes.
namespace dh::daemon::pipelines {

[[nodiscard]] bool is_schematic(protocol::ConvertFormat format);

/// By `--format`, else by the ending of `--out`.
[[nodiscard]] std::optional<protocol::ConvertFormat> wanted_format(const protocol::ConvertOptions& options);

void require_within_max_cells(const minecraft::Schematic& schematic, std::string_view name,
                              const protocol::ConvertOptions& options);

/// Sets the size, the origin and the counts.
void describe_blocks(const minecraft::Schematic& schematic, protocol::ConvertResult& result);

/// Gives a step's summary.
std::string write_blocks(minecraft::Schematic& schematic, protocol::ConvertFormat format, LevelFiles& files,
                         protocol::ConvertResult& result);
/// If one is wanted.
void write_preview(const minecraft::Schematic& schematic, LevelFiles& files, protocol::ConvertResult& result);

/// "stone (12), dirt (3) and 4 more"
[[nodiscard]] std::string commonest(const std::map<std::string, std::uint64_t>& counts);

}  // namespace dh::daemon::pipelines
