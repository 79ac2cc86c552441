#pragma once

#include "platforms/source/import/logic/class_rules.hpp"
#include "platforms/source/import/logic/logic_report.hpp"

namespace dh::source {

/// Gives each subject its connections, and adds to the report those that the runtime could not act on. `subjects` has
/// one for each node that is an entity, by the node's index.
void connect_subjects(std::map<std::size_t, Subject>& subjects, const LogicContext& context, LogicReport& report);

/// Why a class's purpose is not imported.
[[nodiscard]] std::string_view why_left_out(std::string_view class_name);

}  // namespace dh::source
