#include "protocol/options/import.hpp"

#include <algorithm>

#include "clients/cli/command.hpp"
#include "protocol/imports.hpp"
#include "protocol/json.hpp"
#include "protocol/options/create_sample.hpp"

namespace dh::cli {

namespace {

std::string describe_timings(std::vector<StepTiming> timings) {
    std::ranges::stable_sort(timings, std::greater{}, &StepTiming::seconds);
    double total = 0;
    std::vector<std::string> steps;
    for (const auto& timing : timings) {
        total += timing.seconds;
        steps.push_back(fmt::format("{} {:.3f} s", timing.step, timing.seconds));
    }
    return fmt::format("total {:.3f} s; {}", total, join(steps, ", "));
}

Json import_map(Invocation& invocation, Connection& connection, const Json& params) {
    auto json = invocation.run_job(connection, "import.map", params);
    const auto result = protocol::from_json<protocol::ImportMapResult>(json);
    auto& console = invocation.console;
    console.say("Map: " + result.map);
    console.say(fmt::format("Report: {} ({})", result.report, counted(result.warnings, "warning")));
    if (result.missing) console.say("Content: " + *result.missing);
    console.say("Timings: " + describe_timings(result.timings));
    return json;
}

std::string describe_item(const protocol::ImportedItem& item) {
    if (!item.model) return "Material: " + item.file;
    const auto& model = *item.model;
    return fmt::format("Model: {} ({}, {}, {}, {}, {})", item.file, counted(model.triangles, "triangle"),
                       counted(model.bones, "bone"), counted(model.skins, "skin"),
                       counted(model.morphs, "morph target"), counted(model.clips, "clip"));
}

void import_content(Invocation& invocation, std::string_view method) {
    constexpr std::size_t most_listed = 20;
    const auto json = invocation.run_job(method);
    const auto result = protocol::from_json<protocol::ImportContentResult>(json);
    auto& console = invocation.console;
    for (const auto& item : std::span{result.items}.first(std::min(most_listed, result.items.size())))
        console.say(describe_item(item));
    if (result.items.size() > most_listed)
        console.say(fmt::format("and {} more; --json lists them all", result.items.size() - most_listed));
    if (result.missing) console.say("Content: " + *result.missing);
    console.say("Timings: " + describe_timings(result.timings));
    console.result(json);
}

/// The options of `import.map`, and `--list`, which needs no map.
struct ImportMapWords : protocol::ImportMapOptions {
    bool list = false;
};

constexpr auto fields(protocol::Of<ImportMapWords> /*tag*/) {
    auto options = fields(protocol::Of<protocol::ImportMapOptions>{});
    std::get<0>(options).info.use = protocol::Use::optional_argument;
    return std::tuple_cat(
        options, std::tuple{protocol::Field{&ImportMapWords::list, {"list", "List the game's maps instead."}}});
}

void import_source_map(Invocation& invocation) {
    if (invocation.params.contains("list")) {
        const auto given = protocol::from_json<protocol::ListMapsOptions>(invocation.params);
        invocation.params = protocol::to_json(given);
        list_maps(invocation);
        return;
    }
    if (!invocation.params.contains("map"))
        throw Error{Code::usage, "map is required; see dh import source-map --help."};
    auto connection = connect(invocation.home, BusyStranger::refuse);
    invocation.console.result(import_map(invocation, connection, invocation.params));
}

void demo(Invocation& invocation) {
    auto connection = connect(invocation.home, BusyStranger::refuse);
    const auto sample = protocol::from_json<protocol::CreateSampleResult>(
        invocation.run_job(connection, "sample.create", invocation.params));

    auto params = invocation.params;
    params["map"] = sample.map;
    params["game"] = sample.game;
    params["out"] = to_text(to_path(sample.game).parent_path() / "imported");
    Json results{{"sample", protocol::to_json(sample)}};
    for (const auto* format : names(protocol::Of<protocol::OutputFormat>{})) {
        invocation.console.say("");
        invocation.console.say(fmt::format("dh import source-map {} --format {}", sample.map, format));
        params["format"] = format;
        results[format] = import_map(invocation, connection, params);
    }
    invocation.console.say("");
    invocation.console.say("dh export source " + sample.avatar);
    params = invocation.params;
    params.update({{"avatar", sample.avatar},
                   {"compiler", "native"},
                   {"game", sample.game},
                   {"out", to_text(to_path(sample.game).parent_path() / "exported")}});
    params["settings"]["workspaceRoot"] = sample.workspace;
    results["avatar"] = export_avatar(invocation, connection, params);
    invocation.console.result(results);
}

}  // namespace

std::vector<Command> import_commands() {
    return {
        {.words = "import", .summary = "Bring content out of a Source game."},
        {.words = "import source-map",
         .summary = "Import a compiled Source map, textured and lit, with its props.",
         .examples = {"dh import source-map gm_construct", "dh import source-map --list --game tf",
                      "dh import source-map 104607712 --mount cstrike", "dh import source-map pl_minepit.bsp",
                      "dh import source-map fy_pool_day.bsp.bz2 --format glb --out models",
                      "dh import source-map rc_deathmatch2 --game ~/mods/ricochet --json"},
         .parameters = protocol::parameters_of<ImportMapWords>,
         .shows_progress = true,
         .run = import_source_map},
        {.words = "import source-model",
         .summary = "Import Source models, with their materials, skins, flexes and animations.",
         .examples = {"dh import source-model models/props_c17/oildrum001.mdl",
                      "dh import source-model \"props_junk/*\" --game hl2",
                      "dh import source-model Downloads/cat.mdl --out cat.glb"},
         .parameters = protocol::parameters_of<protocol::ImportContentOptions>,
         .shows_progress = true,
         .run = [](Invocation& invocation) { import_content(invocation, "import.model"); }},
        {.words = "import source-material",
         .summary = "Import Source materials and their textures.",
         .examples = {"dh import source-material concrete/concretefloor039a --game hl2",
                      "dh import source-material \"brick/*\" --max-texture-size 512"},
         .parameters = protocol::parameters_of<protocol::ImportContentOptions>,
         .shows_progress = true,
         .run = [](Invocation& invocation) { import_content(invocation, "import.material"); }},
        {.words = "demo",
         .summary = "Make a sample game and avatar, import the map and export the avatar.",
         .examples = {"dh demo --out try-it"},
         .parameters = protocol::parameters_of<protocol::CreateSampleOptions>,
         .shows_progress = true,
         .run = demo},
    };
}

}  // namespace dh::cli
