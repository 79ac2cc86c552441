#pragma once

#include "core/scene/asset_maker.hpp"
#include "core/scene/scene.hpp"

namespace dh::digitalheaven {

/// The pictures and tables that a map file names, on every core. docs/world.md has their layouts.
void put_side_files(const scene::Scene& scene, store::OutputFolder& folder, scene::AssetMaker& maker,
                    const std::stop_token& stop);

}  // namespace dh::digitalheaven
