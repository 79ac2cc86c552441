#pragma once

#include <mutex>
#include <set>

#include "core/play/world.hpp"
#include "protocol/play.hpp"

namespace dh::daemon {

/// A world, and what its client has been told of it.
class Playback {
public:
    Playback(logic::Level level, play::Rules rules) : world(std::move(level), rules) {}

    play::World world;
    /// Held while the world is used.
    std::mutex mutex;

    /// Whole ticks; the rest is kept.
    void pass_time(double seconds, const std::stop_token& stop);
    /// What is new since the last call. Its warnings go to `warnings`.
    [[nodiscard]] protocol::PlayResult news(Warnings& warnings);
    [[nodiscard]] std::map<std::string, protocol::Pose> movers();

private:
    struct Told {
        Transform pose;
        play::Look look;
    };

    [[nodiscard]] std::vector<protocol::ObjectState> changed_objects();

    double ticks_owed_ = 0;
    /// For each of the world's objects.
    std::vector<Told> told_;
    std::set<Warning> warned_;
};

}  // namespace dh::daemon
