#pragma once

#include "platforms/source/compile/qc/recipe.hpp"

namespace dh::source::compile {

/// An expression of numbers, controllers, `%flexes`, the four operations, `min` and `max`, in the order of its working
/// out.
[[nodiscard]] std::vector<studio::FlexOperation> parse_flex_rule(std::string_view text, const Description& model,
                                                                 const Place& place);

}  // namespace dh::source::compile
