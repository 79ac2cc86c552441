#pragma once

#include "daemon/pipelines/warm.hpp"
#include "protocol/content.hpp"
#include "protocol/options/content.hpp"

namespace dh::daemon::pipelines {

[[nodiscard]] protocol::FileList list_files(const protocol::ListFilesOptions& given, WarmState& warm,
                                            Progress& progress);
[[nodiscard]] protocol::FileCopies which_file(const protocol::FileOptions& options, WarmState& warm,
                                              Progress& progress);
/// The first piece comes only after the whole file has matched its CRC.
[[nodiscard]] protocol::FilePiece read_file(const protocol::ReadFileOptions& options, WarmState& warm,
                                            Progress& progress);
/// Replaces nothing, and leaves nothing of ours in the folder.
[[nodiscard]] protocol::ExtractFilesResult extract_files(const protocol::ExtractFilesOptions& given, WarmState& warm,
                                                         Progress& progress);

}  // namespace dh::daemon::pipelines
