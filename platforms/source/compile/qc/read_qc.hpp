#pragma once

#include "core/base/progress.hpp"
#include "core/base/text.hpp"
#include "platforms/source/compile/description.hpp"

namespace dh::source::compile {

/// A QC with all that it names. A command that is not implemented is refused by name and line.
[[nodiscard]] Description read_qc(const Path& file, Progress& progress);

}  // namespace dh::source::compile
