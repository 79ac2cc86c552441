#pragma once

#include "core/level/reading.hpp"

namespace dh::level {

/// A negative child is a leaf, which its reader gives meaning to.
struct Split {
    Vec4 plane;
    std::int32_t front = -1;
    std::int32_t back = -1;
};

/// Gives each leaf of a BSP tree within `bounds` as a solid.
void for_each_leaf(const Box& bounds, std::int32_t root, const std::function<Split(std::int32_t)>& split_of,
                   const std::function<void(std::int32_t leaf, Solid)>& visit, const std::stop_token& stop);

}  // namespace dh::level
