#pragma once

#include <optional>

#include "platforms/source/formats/entities.hpp"

namespace dh::source {

/// One of an entity's connections. It borrows from the entity.
struct EntityOutput {
    std::string_view name;
    std::string_view target;
    std::string_view input;
    std::string_view parameter;
    float delay = 0;
    /// Nothing is always.
    std::optional<int> times;
};

/// From `target, input, parameter, delay, times`, with `separator` between. Fields that are left off take their
/// defaults.
[[nodiscard]] EntityOutput parse_output(std::string_view name, std::string_view value, char separator);

/// In the lump's order. Newer compilers separate the fields with ESC, and a comma is then data.
[[nodiscard]] std::vector<EntityOutput> outputs_of(const Entity& entity);

}  // namespace dh::source
