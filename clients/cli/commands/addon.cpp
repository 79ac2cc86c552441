#include "protocol/addon.hpp"

#include "clients/cli/addon/relay.hpp"
#include "clients/cli/command.hpp"
#include "core/os/process.hpp"
#include "protocol/json.hpp"

namespace dh::cli {

namespace {

protocol::AddonResult change_addon(Invocation& invocation, std::string_view method) {
    const auto json = invocation.ask(method);
    invocation.warn(json);
    invocation.console.result(json);
    return protocol::from_json<protocol::AddonResult>(json);
}

void install_addon(Invocation& invocation) {
    auto& console = invocation.console;
    console.say("Installed the addon in " + change_addon(invocation, "addon.install").folder);
    console.say(
        "The game cannot start a program, so the daemon now starts when you log in, and no longer exits when idle.");
    console.say(fmt::format("That is set in {}; dh addon uninstall undoes it.", start_at_login(invocation.home, true)));
    console.say("Export an avatar with dh export source <file>. In the game it is under Utilities > DigitalHeaven.");
}

void uninstall_addon(Invocation& invocation) {
    const auto result = change_addon(invocation, "addon.uninstall");
    invocation.console.say(fmt::format("Removed the addon from {}. Exported playermodels stay.", result.folder));
    if (!result.games.empty()) return;
    start_at_login(invocation.home, false);
    invocation.console.say("The daemon no longer starts when you log in.");
}

void share_avatar(Invocation& invocation, bool is_shared) {
    invocation.params["shared"] = is_shared;
    const auto json = invocation.ask("addon.share");
    invocation.console.result(json);
    invocation.console.say(fmt::format(
        fmt::runtime(is_shared ? "The game, and any server that you join, can now list and export {}."
                               : "The game no longer lists {}. What was exported into its data folder is still there."),
        json.at("id").get<std::string>()));
}

void relay(Invocation& invocation) {
    if (!invocation.params.contains("game")) throw Error{Code::usage, "--game is required; see dh addon relay --help."};
    relay_mailbox(invocation.home, os::current_folder() / to_path(invocation.params["game"].get<std::string>()));
}

}  // namespace

std::vector<Command> addon_commands() {
    const auto of_game = protocol::parameters_of<protocol::AddonOptions>;
    const auto of_avatar = protocol::parameters_of<protocol::ShareOptions>;
    return {{.words = "addon", .summary = "Pick and wear avatars inside Garry's Mod."},
            {.words = "addon install",
             .summary = "Install or update the addon, and start the daemon at login.",
             .examples = {"dh addon install", "dh addon install --game D:/GarrysMod/garrysmod"},
             .parameters = of_game,
             .run = install_addon},
            {.words = "addon uninstall",
             .summary = "Undo that.",
             .examples = {"dh addon uninstall"},
             .parameters = of_game,
             .run = uninstall_addon},
            {.words = "addon share",
             .summary = "Let the game list and export an avatar.",
             .examples = {"dh addon share fox.vrm"},
             .parameters = of_avatar,
             .run = [](Invocation& invocation) { share_avatar(invocation, true); }},
            {.words = "addon unshare",
             .summary = "Hide an avatar from the game.",
             .examples = {"dh addon unshare fox.vrm"},
             .parameters = of_avatar,
             .run = [](Invocation& invocation) { share_avatar(invocation, false); }},
            {.words = "addon relay",
             .summary = "Answer the addon's mailbox. The daemon runs this itself.",
             .examples = {"dh addon relay --game garrysmod"},
             .parameters = of_game,
             .run = relay}};
}

}  // namespace dh::cli
