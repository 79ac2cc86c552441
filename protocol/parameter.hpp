#pragma once

#include <functional>

#include "core/base/json.hpp"
#include "protocol/options/field.hpp"

namespace dh::protocol {

/// A field of an options struct with its type erased, for the code that makes flags and OpenRPC entries.
struct Parameter {
    FieldInfo info;
    Json schema;
    /// Throws `invalid_params`, calling the value `label`.
    std::function<void(const Json& value, std::string_view label)> check;

    /// The checked value of a flag or a variable. Of a list, one element.
    [[nodiscard]] Json parse(std::string_view text, std::string_view label) const;
};

/// `--max-cells` for `maxCells`.
[[nodiscard]] std::string flag_of(std::string_view name);

/// The `Settings` that this process's `DH_*` variables state.
[[nodiscard]] Json settings_from_environment();

}  // namespace dh::protocol
