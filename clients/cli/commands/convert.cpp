#include "protocol/convert.hpp"

#include "clients/cli/command.hpp"
#include "clients/cli/launcher.hpp"
#include "core/os/file.hpp"
#include "protocol/json.hpp"

namespace dh::cli {

namespace {

void convert_level(Invocation& invocation) {
    const auto json = invocation.run_job("convert.level");
    const auto result = protocol::from_json<protocol::ConvertResult>(json);
    auto& console = invocation.console;
    if (!result.material_table.empty()) {
        if (!console.is_json()) console.write_bytes(pretty_json(json["materialTable"]));
    } else if (result.size.empty() || invocation.params.contains("list")) {
        for (const auto& map : result.maps) console.say(map);
    } else {
        console.say(fmt::format("{} ({}) at scale {:g}: {} x {} x {}", result.name, result.kind, result.scale,
                                result.size.at(0), result.size.at(1), result.size.at(2)));
        for (const auto& note : result.notes) console.say("  " + note);
        for (const auto& [kind, count] : result.skipped) console.say(fmt::format("  left out as {}: {}", kind, count));
        for (const auto& [texture, block] : result.materials) {
            if (!result.out) console.say(fmt::format("  {} -> {}", texture, block));
        }
        for (const auto& [block, count] : result.block_counts) {
            if (!result.out) console.say(fmt::format("  {:>9} {}", count, block));
        }
        for (const auto& [name, limit] : result.limits)
            console.say(fmt::format("  {}: {} of {}", name, limit.count, limit.most));
        for (const auto& file : result.files) console.say("  also " + file);
    }
    if (result.out)
        console.say(fmt::format("{} blocks, with {} slabs and {} stairs: {}", result.blocks, result.slabs,
                                result.stairs, *result.out));
    console.result(json);
}

/// `--sky` alone keeps a level's sky, and with a word after it that is no file names a map's.
void tell_skies_apart(std::vector<std::string>& words) {
    for (std::size_t at = 0; at < words.size(); ++at) {
        const auto next = at + 1 < words.size() ? words[at + 1] : "-";
        if (words[at].starts_with("--sky=") ||
            (words[at] == "--sky" && next.find_first_of("./\\") == std::string::npos && !next.starts_with('-') &&
             !os::stamp_of(to_path(next))))
            words[at].insert(5, "-name");
    }
}

}  // namespace

std::vector<Command> convert_commands() {
    std::vector<Command> commands{
        {.words = "convert",
         .summary = "Convert a game's level to a Minecraft schematic, or a Minecraft build to a Source map.",
         .examples = {"dh convert de_dust2.bsp",
                      "dh convert doom2.wad --map MAP07 --out arena.litematic --preview arena.png",
                      "dh convert castle.litematic --profile gmod --resource-pack faithful.zip"},
         .parameters = protocol::parameters_of<protocol::ConvertOptions>,
         .shows_progress = true,
         .run = convert_level,
         .reword = tell_skies_apart}};
    for (const auto* alias : names(protocol::Of<protocol::ConverterName>{})) {
        commands.push_back({alias,
                            "convert, with that converter's defaults.",
                            {},
                            commands.front().parameters,
                            true,
                            [alias](Invocation& invocation) {
                                invocation.params["alias"] = alias;
                                convert_level(invocation);
                            },
                            tell_skies_apart});
    }
    return commands;
}

}  // namespace dh::cli
