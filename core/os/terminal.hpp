#pragma once

#include <optional>

namespace dh::os {

/// Makes the standard streams carry UTF-8 and escape sequences as they are written.
void prepare_standard_streams();

/// The columns of standard error, when that is a terminal that can redraw a line.
[[nodiscard]] std::optional<int> terminal_width();

}  // namespace dh::os
