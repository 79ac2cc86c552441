#include "protocol/convert.hpp"

#include "clients/cli/command.hpp"
#include "clients/cli/launcher.hpp"
#include "protocol/json.hpp"

namespace dh::cli {

namespace {

void convert_level(Invocation& invocation) {
    auto connection = connect(invocation.home, BusyStranger::refuse);
    const auto json = invocation.run_job(connection, "convert.level", invocation.params);
    const auto result = protocol::from_json<protocol::ConvertResult>(json);
    auto& console = invocation.console;
    if (result.size.empty()) {
        for (const auto& map : result.maps) console.say(map);
    } else {
        console.say(fmt::format("{} ({}) at scale {:g}: {} x {} x {}", result.name, result.kind, result.scale,
                                result.size.at(0), result.size.at(1), result.size.at(2)));
        for (const auto& note : result.notes) console.say("  " + note);
        for (const auto& [kind, count] : result.skipped) console.say(fmt::format("  left out as {}: {}", kind, count));
        for (const auto& [texture, block] : result.materials) {
            if (!result.out) console.say(fmt::format("  {} -> {}", texture, block));
        }
    }
    if (result.out)
        console.say(fmt::format("{} blocks, with {} slabs and {} stairs: {}", result.blocks, result.slabs,
                                result.stairs, *result.out));
    console.result(json);
}

}  // namespace

std::vector<Command> convert_commands() {
    std::vector<Command> commands{
        {.words = "convert",
         .summary = "Convert a game's level, a GLB or an OBJ to a Minecraft schematic.",
         .examples = {"dh convert de_dust2.bsp",
                      "dh convert doom2.wad --map MAP07 --out arena.litematic --preview arena.png"},
         .parameters = protocol::parameters_of<protocol::ConvertOptions>(),
         .shows_progress = true,
         .run = convert_level}};
    for (const auto* alias : names(protocol::Of<protocol::ConverterName>{})) {
        commands.push_back({alias,
                            "convert, with that converter's defaults.",
                            {},
                            commands.front().parameters,
                            true,
                            [alias](Invocation& invocation) {
                                invocation.params["alias"] = alias;
                                convert_level(invocation);
                            }});
    }
    return commands;
}

}  // namespace dh::cli
