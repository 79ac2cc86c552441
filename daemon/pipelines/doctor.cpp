#include "daemon/pipelines/doctor.hpp"

#include "daemon/pipelines/compiling.hpp"
#include "daemon/pipelines/mounting.hpp"
#include "protocol/addon_register.hpp"

namespace dh::daemon::pipelines {

namespace {

/// `search` gives where it is, or throws why it is nowhere.
protocol::Finding finding_of(std::string subject, std::string advice, const std::function<std::string()>& search) {
    try {
        return {subject, true, search()};
    } catch (const Error& error) {
        return {std::move(subject), false, error.what(), std::move(advice)};
    }
}

std::string listed_or_missing(const std::vector<std::string>& names, std::string_view otherwise) {
    if (names.empty()) throw Error{Code::game_missing, "{}", otherwise};
    return join(names, ", ");
}

std::vector<protocol::Finding> find_games(const source::Mounter& mounter) {
    std::vector<std::string> libraries;
    std::vector<std::string> games;
    std::vector<std::string> garrys_mod;
    for (const auto& library : mounter.steam().libraries()) libraries.push_back(to_text(library));
    for (const auto& game : mounter.steam().games()) games.push_back(game.title);
    if (const auto game = mounter.default_game()) garrys_mod.push_back(to_text(game->folder));
    return {finding_of("Steam", "Set DH_STEAM_ROOT to its folder. Files that you name need no Steam.",
                       [&] { return listed_or_missing(libraries, "No library was found."); }),
            finding_of("Games", "Install a Source game, or name any folder of content with --game.",
                       [&] { return listed_or_missing(games, "No Source game is installed."); }),
            finding_of("Garry's Mod", "Install it, or give its garrysmod folder as --game. Avatars export without it.",
                       [&] { return listed_or_missing(garrys_mod, "It is not installed."); })};
}

}  // namespace

protocol::Diagnosis diagnose(const protocol::DoctorOptions& options, WarmState& warm, Progress& progress) {
    const auto mounter = make_mounter(options, warm, progress);
    protocol::Diagnosis diagnosis{.findings = find_games(mounter)};
    auto& findings = diagnosis.findings;

    const auto search = [&] { return tool_search_for(options, mounter.default_game(), mounter, warm); };
    findings.push_back(finding_of("studiomdl", "The native compiler is used. DH_STUDIOMDL can name Valve's.",
                                  [&] { return to_text(source::compile::find_studiomdl(search())); }));
    if (!os::is_windows)
        findings.push_back(finding_of("Wine", "Only studiomdl needs it.",
                                      [&] { return to_text(source::compile::find_wine(search()).program); }));
    findings.push_back(finding_of("Workspace", "Only barcodes need one. DH_WORKSPACE can name it.", [&] {
        auto folder = options.settings.workspace_root.value_or("");
        if (!os::is_folder(to_path(folder))) throw Error{Code::workspace_missing, "There is none at {}.", folder};
        return folder;
    }));
    findings.push_back(finding_of("Addon", "To pick avatars in Garry's Mod, run dh addon install.", [&] {
        std::vector<std::string> games;
        for (const auto& [folder, settings] : protocol::read_addon_register(warm.home).games) games.push_back(folder);
        return listed_or_missing(games, "No game has it.");
    }));
    return diagnosis;
}

}  // namespace dh::daemon::pipelines
