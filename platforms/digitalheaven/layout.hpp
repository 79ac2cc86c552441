#pragma once

#include <string>
#include <string_view>

#include "core/base/text.hpp"

namespace dh::digitalheaven {

/// An imported pallet's folder under the pallets' root: its id's first two parts, then the rest as one name, so that
/// no pallet lies inside another.
[[nodiscard]] Path pallet_folder(std::string_view id);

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

/// How a file of the pallet `from` refers to `path` in `pallet`.
[[nodiscard]] std::string barcode(std::string_view from, std::string_view pallet, std::string_view path);

}  // namespace dh::digitalheaven
