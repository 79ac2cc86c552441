#pragma once

#include "core/scene/scene.hpp"
#include "core/scene/writer.hpp"

namespace dh::digitalheaven {

/// Writes a map's pallet under `root`, and the content that it uses into its owners' pallets beside it.
[[nodiscard]] scene::WrittenScene write_pallets(const scene::Scene& scene, const Path& root,
                                                const scene::MakeReport& make_report, Progress& progress);

}  // namespace dh::digitalheaven
