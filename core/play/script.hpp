#pragma once

#include "core/base/json_fwd.hpp"
#include "core/play/world.hpp"

namespace dh::play {

/// One thing that the host does. Objects are named by their name, in any letter case, or by their id.
struct Step {
    enum class Kind : std::uint8_t { use, send, move_to, face, wait };

    Kind kind = Kind::wait;
    std::string object;
    logic::Input input = logic::Input::use;
    logic::Value value;
};

/// From an array of `{"use": name}`, `{"send": [name, input, value]}`, `{"moveTo": [x, y, z]}`, `{"face": [yaw,
/// pitch]}` and `{"wait": seconds}`. Throws `invalid_params`, naming the step, also when it waits for over
/// `max_seconds` in all.
[[nodiscard]] std::vector<Step> read_script(const Json& json, double max_seconds);

/// Throws `invalid_params` for a name that the level has never had, or an input that nothing so named takes.
void run_step(World& world, const Step& step, const std::stop_token& stop);

}  // namespace dh::play
