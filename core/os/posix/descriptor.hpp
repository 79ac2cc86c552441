#pragma once

#include "core/os/file.hpp"

namespace dh::os {

[[nodiscard]] inline int descriptor(const Handle& handle) {
    return static_cast<int>(handle.value());
}

}  // namespace dh::os
