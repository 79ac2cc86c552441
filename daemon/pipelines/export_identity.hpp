#pragma once

#include "daemon/pipelines/avatar_library.hpp"
#include "platforms/source/export/biped.hpp"
#include "platforms/source/mount/mounter.hpp"

/// What decides an export's files, and so their name.
namespace dh::daemon::pipelines {

/// The game's own, where it has player animations that can be read.
[[nodiscard]] source::playermodel::Biped biped_of(const std::optional<source::Game>& game,
                                                  const source::Mounter& mounter);

[[nodiscard]] Hash export_circumstances(const source::playermodel::Biped& biped, protocol::CompilerChoice compiler);

/// Sixteen hex digits.
[[nodiscard]] std::string export_hash(const AvatarSource& source, const ExportRecord& record,
                                      const protocol::PlayermodelSettings& settings);

}  // namespace dh::daemon::pipelines
