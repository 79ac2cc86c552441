#pragma once

#include "protocol/home.hpp"

namespace dh::cli {

/// Answers a game's mailbox until the daemon goes. docs/garrys-mod.md has the protocol.
[[noreturn]] void relay_mailbox(const protocol::Home& home, const Path& game);

}  // namespace dh::cli
