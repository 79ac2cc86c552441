#pragma once

#include <string>
#include <vector>

#include "platforms/source/import/map_import.hpp"

namespace dh::source {

/// `<map>.import-report.json`. It holds no time and no place on this computer, so the same import gives the same one.
[[nodiscard]] std::string report_text(const ImportedMap& map, const std::vector<Supplier>& suppliers,
                                      const Warnings& warnings, const std::vector<std::string>& files);

/// 0 for a file that states none.
[[nodiscard]] int importer_version_of_report(const Path& report);

}  // namespace dh::source
