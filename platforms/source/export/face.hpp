#pragma once

#include "platforms/source/export/pieces.hpp"

namespace dh::source::playermodel {

using KeyValues = std::vector<std::pair<std::string, std::string>>;

/// Chooses the expressions that become flexes, and gives the model their controllers and rules. Gives what the addon
/// needs to move its eyes.
[[nodiscard]] KeyValues add_face(compile::Description& model, std::span<Piece> pieces, const Skeleton& skeleton,
                                 Context& context);

}  // namespace dh::source::playermodel
