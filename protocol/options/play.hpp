#pragma once

#include <memory>
#include <vector>

#include "core/base/json_fwd.hpp"
#include "protocol/options/settings.hpp"

namespace dh::protocol {

struct OpenPlayOptions : CallerContext {
    std::string map;
    std::uint32_t seed = 1;
    int team = 2;
};

constexpr auto fields(Of<OpenPlayOptions> /*tag*/) {
    using S = OpenPlayOptions;
    return std::tuple_cat(
        std::tuple{Field{&S::map, {"map", "The .map.json of an imported map.", Use::argument, "file"}},
                   Field{&S::seed, {.name = "seed", .help = "For all that is left to chance.", .placeholder = "n"}},
                   Field{&S::team, {.name = "team", .help = "The player's team, for filters.", .placeholder = "n"}}},
        fields(Of<CallerContext>{}));
}

struct RunPlayOptions : OpenPlayOptions {
    std::optional<std::string> script;
    std::shared_ptr<const Json> steps;
};

constexpr auto fields(Of<RunPlayOptions> /*tag*/) {
    using S = RunPlayOptions;
    return std::tuple_cat(
        fields(Of<OpenPlayOptions>{}),
        std::tuple{Field{&S::script,
                         {.name = "script",
                          .help = "A JSON file with an array of steps. Without one, a second passes.",
                          .placeholder = "file"}},
                   Field{&S::steps, {"steps", "The array itself, in place of a script.", Use::context}}});
}

struct PlaySession {
    std::uint64_t session = 0;
};

constexpr auto fields(Of<PlaySession> /*tag*/) {
    return std::tuple{Field{&PlaySession::session, {"session", "From play.open.", Use::argument}}};
}

struct StepPlayOptions : CallerContext, PlaySession {
    std::optional<std::vector<double>> position;
    std::optional<std::vector<double>> velocity;
    std::optional<double> yaw;
    std::optional<double> pitch;
    bool use = false;
    std::shared_ptr<const Json> steps;
    double seconds = 0;
};

constexpr auto fields(Of<StepPlayOptions> /*tag*/) {
    using S = StepPlayOptions;
    return std::tuple_cat(
        fields(Of<PlaySession>{}),
        std::tuple{Field{&S::position, {"position", "Where the player's feet now are: x, y and z."}},
                   Field{&S::velocity, {"velocity", "Theirs, in meters a second."}},
                   Field{&S::yaw, {"yaw", "Degrees: 0 faces +X, and 90 faces -Z."}},
                   Field{&S::pitch, {"pitch", "Degrees upwards."}},
                   Field{&S::use, {"use", "They use what they face, within arm's length."}},
                   Field{&S::steps, {"steps", "A script's steps, to run after that."}},
                   Field{&S::seconds,
                         {.name = "seconds",
                          .help = "The time that then passes. What is short of a tick is kept for the next call.",
                          .range = Range{0, 10}}}},
        fields(Of<CallerContext>{}));
}

}  // namespace dh::protocol
