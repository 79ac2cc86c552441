#include "protocol/avatars.hpp"

#include "clients/cli/command.hpp"
#include "protocol/json.hpp"

namespace dh::cli {

namespace {

/// The options of `export.avatar`, where no avatar asks for the list.
struct ExportWords : protocol::ExportAvatarOptions {
    bool verbose = false;
};

constexpr auto fields(protocol::Of<ExportWords> /*tag*/) {
    auto options = fields(protocol::Of<protocol::ExportAvatarOptions>{});
    std::get<0>(options).info.use = protocol::Use::optional_argument;
    return std::tuple_cat(
        options, std::tuple{protocol::Field{&ExportWords::verbose,
                                            {"verbose", "Also show the rig, and how each mesh takes blood."}}});
}

void list_avatars(Invocation& invocation) {
    constexpr std::array states{"not exported", "outdated", "exported"};
    invocation.params = protocol::to_json(protocol::from_json<protocol::CallerContext>(invocation.params));
    const auto json = invocation.ask("list.avatars");
    invocation.warn(json);
    invocation.console.result(json);
    const auto list = protocol::from_json<protocol::AvatarList>(json);
    std::vector<std::vector<std::string>> rows{{"AVATAR", "NAME", "HASH", "STATE", "SHARED"}};
    for (const auto& entry : list.avatars)
        rows.push_back({entry.id, entry.name, entry.hash.value_or("-"), states[static_cast<std::size_t>(entry.state)],
                        entry.shared ? "yes" : "no"});
    rows.size() > 1
        ? invocation.console.say_table(rows)
        : invocation.console.say(fmt::format("There are no avatars yet. Export a file, or put it in {}.", list.folder));
}

void say_details(Console& console, const protocol::ExportAvatarResult& result) {
    std::vector<std::vector<std::string>> rows{{"BONE", "IN THE AVATAR"}};
    for (const auto* names : {&result.rig, &result.renamed_bones}) {
        for (const auto& [bone, own] : *names) rows.push_back({bone, own});
    }
    console.say_table(rows);
    rows = {{"MESH", "BLOOD", "WHY"}};
    for (const auto& [mesh, choice, reason, replaced, proxy] : result.blood)
        rows.push_back(
            {mesh, std::string{name_of(choice)},
             replaced == 0 ? reason : fmt::format("{}; {} triangles stand in for {}", reason, proxy, replaced)});
    console.say_table(rows);
}

void export_source(Invocation& invocation) {
    if (!invocation.params.contains("avatar")) {
        if (invocation.params.contains("out") ||
            !protocol::to_json(protocol::from_json<protocol::PlayermodelLayer>(invocation.params)).empty())
            throw Error{Code::usage, "Name the avatar to export; dh list avatars shows those that are known."};
        return list_avatars(invocation);
    }
    const bool is_verbose = invocation.params.erase("verbose") > 0;
    auto connection = connect(invocation.home, BusyStranger::refuse);
    const auto json = export_avatar(invocation, connection, invocation.params);
    if (is_verbose) say_details(invocation.console, protocol::from_json<protocol::ExportAvatarResult>(json));
    invocation.console.result(json);
}

}  // namespace

Json export_avatar(Invocation& invocation, Connection& connection, const Json& params) {
    auto json = invocation.run_job(connection, "export.avatar", params);
    const auto result = protocol::from_json<protocol::ExportAvatarResult>(json);
    for (const auto& adjustment : result.adjustments) invocation.console.say("Adjusted: " + adjustment);
    for (const auto& [term, value] : result.license)
        invocation.console.say(fmt::format("Its terms: {}: {}", term, value));
    invocation.console.say("Playermodel: " + result.model);
    return json;
}

std::vector<Command> avatar_commands() {
    return {
        {.words = "export", .summary = "Bring content into a Source game."},
        {.words = "export source",
         .summary = "Turn an avatar into a Garry's Mod playermodel, or list the avatars.",
         .examples = {"dh export source fox.vrm", "dh export source fox.unitypackage --out exports --body-groups Hat",
                      "dh export source org.sample.fox:fox.dh-avatar --fit eyes --npcs off"},
         .parameters = protocol::parameters_of<ExportWords>,
         .shows_progress = true,
         .run = export_source},
        {.words = "list avatars",
         .summary = "List the avatars, and whether each is exported.",
         .examples = {"dh list avatars"},
         .parameters = protocol::parameters_of<protocol::CallerContext>,
         .run = list_avatars}};
}

}  // namespace dh::cli
