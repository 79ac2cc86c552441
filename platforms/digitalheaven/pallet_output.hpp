#pragma once

#include "core/scene/scene.hpp"
#include "core/scene/writer.hpp"
#include "core/store/cache.hpp"

namespace dh::digitalheaven {

/// Writes a map's pallet under `root`, and the content that it uses into its owners' pallets beside it.
[[nodiscard]] scene::WrittenScene write_pallets(const scene::Scene& scene, const Path& root,
                                                const scene::MakeReport& make_report, store::JobCache& cache,
                                                Progress& progress);

/// The same for a scene without a level, with every skin of its models.
[[nodiscard]] scene::WrittenContent write_content_pallets(const scene::Scene& scene, const Path& root,
                                                          store::JobCache& cache, Progress& progress);

}  // namespace dh::digitalheaven
