#pragma once

#include "core/scene/asset_maker.hpp"
#include "core/scene/scene.hpp"

namespace dh::digitalheaven {

/// Each writes one of the pictures and tables that a map file names. docs/world.md has their layouts.
[[nodiscard]] std::vector<std::function<void()>> side_file_jobs(const scene::Scene& scene, store::OutputFolder& folder,
                                                                scene::AssetMaker& maker, const std::stop_token& stop);

}  // namespace dh::digitalheaven
