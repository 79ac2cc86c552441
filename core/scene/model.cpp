#include "core/scene/model.hpp"

namespace dh::scene {

std::vector<bool> Model::drawn_parts(std::span<const std::size_t> body) const {
    std::vector<bool> drawn(parts.size());
    for (std::size_t group = 0; group < body_groups.size(); ++group) {
        if (const auto part = body_groups[group].choices[body.empty() ? 0 : body[group]]) drawn[*part] = true;
    }
    return drawn;
}

}  // namespace dh::scene
