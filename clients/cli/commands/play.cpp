#include "protocol/options/play.hpp"

#include <algorithm>

#include "clients/cli/command.hpp"
#include "protocol/json.hpp"

namespace dh::cli {

namespace {

/// Events, sounds and effects, by their time.
std::vector<std::vector<std::string>> timeline_of(const Json& result) {
    std::multimap<double, std::vector<std::string>> by_time;
    for (const auto* list : {"events", "effects", "sounds"}) {
        for (const auto& entry : result.at(list)) {
            const auto what = entry.value("output", entry.value("kind", entry.value("action", "")));
            const auto detail = entry.value("sound", entry.contains("value") ? compact_json(entry["value"]) : "");
            const double time = entry.at("time");
            by_time.insert({time, {fmt::format("{:.2f}", time), entry.at("object"), what, detail}});
        }
    }
    std::vector<std::vector<std::string>> rows;
    rows.reserve(by_time.size());
    for (auto& [time, row] : by_time) rows.push_back(std::move(row));
    return rows;
}

void play_map(Invocation& invocation) {
    auto connection = connect(invocation.home, BusyStranger::refuse);
    const auto result = invocation.run_job(connection, "play.run", invocation.params);
    auto& console = invocation.console;
    console.result(result);
    if (console.is_json()) return;
    console.say_table(timeline_of(result));
    for (const auto& object : result.at("objects")) {
        const std::string name = object.at("name");
        if (result.at("movers").contains(name) && object.at("alive") == true)
            console.say(fmt::format("{} ends at {}, turned {}", name, compact_json(object.at("position")),
                                    compact_json(object.at("rotation"))));
    }
}

}  // namespace

std::vector<Command> play_commands() {
    return {
        {.words = "play",
         .summary = "Run an imported map's doors, triggers, logic and sounds through a script.",
         .examples =
             {"dh play imported/local.maps/my_map/maps/my_map.map.json --script steps.json",
              R"(steps.json: [{"moveTo": [1, 0, 2]}, {"use": "button"}, {"wait": 2}, {"send": ["door", "close"]}])"},
         .parameters = protocol::parameters_of<protocol::RunPlayOptions>,
         .run = play_map}};
}

}  // namespace dh::cli
