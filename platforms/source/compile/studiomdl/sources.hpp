#pragma once

#include <map>
#include <string>

#include "platforms/source/compile/description.hpp"

namespace dh::source::compile {

/// Text by its path, from the QC's folder.
using SourceFiles = std::map<std::string, std::string>;

constexpr auto qc_name = "model.qc";

/// A QC with its SMD, VTA and VRD files, which compile to the same model. The first animation must be a whole pose,
/// and a sub-model with a face must be the only choice of its part: a QC can say nothing else.
[[nodiscard]] SourceFiles write_sources(const Description& model);

}  // namespace dh::source::compile
