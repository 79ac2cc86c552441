#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <random>

#include "core/logic/logic.hpp"

namespace dh::play {

using Tick = std::int64_t;

constexpr Tick ticks_per_second = 100;
constexpr float tick_seconds = 1.0F / ticks_per_second;

/// Rounded up, but not for a float's own error.
[[nodiscard]] inline Tick ticks_in(double seconds) {
    return static_cast<Tick>(std::ceil(std::clamp(seconds, 0.0, 1e9) * ticks_per_second * (1 - 2e-7)));
}

[[nodiscard]] inline double seconds_at(Tick tick) {
    return static_cast<double>(tick) / ticks_per_second;
}

/// The standard's distributions differ from one library to the next, so these use the engine's own numbers.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    [[nodiscard]] std::size_t below(std::size_t count) { return engine_() % count; }
    [[nodiscard]] float within(logic::Span span) {
        return span.x + (span.y - span.x) * static_cast<float>(engine_() >> 8) / (1 << 24);
    }

private:
    std::mt19937 engine_;
};

}  // namespace dh::play
