#pragma once

#include "core/scene/scene.hpp"
#include "core/scene/writer.hpp"

namespace dh::gltf {

[[nodiscard]] bool names_glb_file(const Path& out);

/// Writes `<out>/<name>.glb` and its report. When that file is another map's, or the user's, the next free name is
/// taken. When `out` itself names a `.glb`, that very file is replaced.
[[nodiscard]] scene::WrittenScene write_glb(const scene::Scene& scene, const Path& out, const std::string& name,
                                            const scene::MakeReport& make_report, Progress& progress);

}  // namespace dh::gltf
