#pragma once

#include "protocol/options/field.hpp"

namespace dh::protocol {

/// Who supplies a map: a game, the Workshop, or only this computer.
enum class MapSource : std::uint8_t { stock, workshop, local };

constexpr auto names(Of<MapSource> /*tag*/) {
    return std::array{"stock", "workshop", "local"};
}

}  // namespace dh::protocol
