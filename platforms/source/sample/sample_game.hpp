#pragma once

#include <map>
#include <string>

#include "platforms/source/sample/bsp_builder.hpp"

namespace dh::source::sample {

constexpr auto sample_map_path = "maps/two_rooms.bsp";

/// Two brick rooms along X with a door between them, each with a soundscape: a warm lamp, a crate, a sign, a table, a
/// turning fan and the door's button in the west one; a cool lamp, a grassy mound and a grate in the east one. The sign
/// and the props are in the pakfile, and the rest in the game's folder.
[[nodiscard]] MapImage two_rooms();

/// Every file of the sample game, by its path.
[[nodiscard]] std::map<std::string, Buffer> sample_game();

}  // namespace dh::source::sample
