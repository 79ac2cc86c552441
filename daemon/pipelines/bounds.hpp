#pragma once

#include <array>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/geometry/math.hpp"

namespace dh::daemon::pipelines {

/// Of `--bounds`, as doubles, since a world is wider than a float counts.
inline std::array<glm::dvec3, 2> corners_in(std::string_view bounds) {
    std::vector<double> numbers;
    for (const auto word : split(bounds, ",; ()")) {
        if (const auto number = leading_number(word); number && std::abs(*number) < 1e8) numbers.push_back(*number);
    }
    if (numbers.size() != 6)
        throw Error{Code::invalid_params, "--bounds takes six numbers, x1,y1,z1,x2,y2,z2, not {}.", bounds};
    return {{{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}}};
}

}  // namespace dh::daemon::pipelines
