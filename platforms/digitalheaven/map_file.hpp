#pragma once

#include <string>

#include "platforms/digitalheaven/pallet_set.hpp"

namespace dh::digitalheaven {

/// The files of a map within its pallet.
struct MapPaths {
    explicit MapPaths(const std::string& name)
        : map("maps/" + name + ".map.json"),
          model("maps/" + name + ".glb"),
          lightmap("maps/" + name + ".lightmap.hdr"),
          report("maps/" + name + ".import-report.json") {}

    std::string map;
    std::string model;
    std::string lightmap;
    std::string report;
};

/// Our own layout in DigitalHeaven's vocabulary (docs/output.md).
[[nodiscard]] std::string map_text(const scene::Scene& scene, const MapPaths& paths, PalletSet& pallets);

}  // namespace dh::digitalheaven
