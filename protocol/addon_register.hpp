#pragma once

#include "protocol/addon.hpp"
#include "protocol/home.hpp"

namespace dh::protocol {

/// Empty if there is none.
[[nodiscard]] AddonRegister read_addon_register(const Home& home);
/// Its folder, if one game alone has the addon.
[[nodiscard]] std::optional<Path> sole_addon_game(const Home& home);
void write_addon_register(const Home& home, const AddonRegister& addons);

}  // namespace dh::protocol
