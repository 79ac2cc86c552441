#pragma once

#include "platforms/source/import/logic/logic_report.hpp"
#include "platforms/source/import/map_props.hpp"

namespace dh::source {

/// Gives the entities' nodes their components, connections and parents, and the scene the sounds that those use.
[[nodiscard]] std::string import_logic(const MapContext& map, const MapProps& props, LogicReport& report);

}  // namespace dh::source
