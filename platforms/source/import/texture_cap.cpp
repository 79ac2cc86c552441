#include "platforms/source/import/texture_cap.hpp"

#include "core/base/text.hpp"
#include "platforms/source/mount/games.hpp"

namespace dh::source {

std::size_t texture_size_cap(const protocol::ImportOptions& options, std::string_view origin_game) {
    if (options.max_texture_size) return *options.max_texture_size;
    for (const auto& [game, size] :
         options.settings.game_texture_sizes.value_or(std::vector<protocol::GameTextureSize>{})) {
        const auto* known = find_known_game(game);
        if (equals_ignoring_case(known != nullptr ? known->id : game, origin_game)) return size;
    }
    return options.settings.max_texture_size.value_or(0);
}

}  // namespace dh::source
