#pragma once

#include "core/scene/scene.hpp"
#include "core/scene/writer.hpp"
#include "core/store/cache.hpp"

/// When a file is another import's, or the user's, the next free name is taken. When `out` itself names a `.glb`, that
/// very file is replaced.
namespace dh::gltf {

[[nodiscard]] bool names_glb_file(const Path& out);

/// Writes `<out>/<name>.glb` and its report.
[[nodiscard]] scene::WrittenScene write_glb(const scene::Scene& scene, const Path& out, const std::string& name,
                                            const scene::MakeReport& make_report, store::JobCache& cache,
                                            Progress& progress);

/// Writes a GLB for each model of a scene without a level, or else for each material: `<out>/<name>.glb` for one, and
/// `<out>/<path>.glb` for several.
[[nodiscard]] scene::WrittenContent write_content_glbs(const scene::Scene& scene, const Path& out,
                                                       store::JobCache& cache, Progress& progress);

}  // namespace dh::gltf
