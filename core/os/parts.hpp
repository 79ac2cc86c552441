#pragma once

#include "core/os/file.hpp"

namespace dh::os {

/// Removes what `replace_file` left in a process that was killed, of the files whose names begin with `name`. Call it
/// only where no other process writes those.
void remove_abandoned_parts(const Path& folder, std::string_view name = {});

}  // namespace dh::os
