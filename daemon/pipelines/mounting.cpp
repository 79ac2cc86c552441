#include "daemon/pipelines/mounting.hpp"

#include "daemon/pipelines/caller.hpp"

namespace dh::daemon::pipelines {

source::Mounter make_mounter(const protocol::CallerContext& caller, WarmState& warm, Progress& progress) {
    const auto& root = caller.settings.steam_root;
    return {warm.content, root ? std::optional{resolve_path(caller, *root, "steamRoot")} : std::nullopt, progress};
}

source::Reference reference_to(const protocol::CallerContext& caller, const std::string& text,
                               std::string_view option) {
    if (!caller.cwd && !text.empty() && text.find_first_of("/\\") == std::string::npos) return {text};
    return {text, resolve_path(caller, text, option)};
}

std::optional<source::Reference> named_game(const protocol::GameOptions& options) {
    return options.game ? std::optional{reference_to(options, *options.game, "game")} : std::nullopt;
}

std::vector<source::Reference> extra_games(const protocol::GameOptions& options) {
    std::vector<source::Reference> references;
    references.reserve(options.mount.size());
    for (const auto& text : options.mount) references.push_back(reference_to(options, text, "mount"));
    return references;
}

archive::FileStack mount_game(const protocol::GameOptions& options, WarmState& warm, Progress& progress) {
    const auto mounter = make_mounter(options, warm, progress);
    std::vector contents{mounter.find(named_game(options).value_or(source::Reference{"gmod"}))};
    for (const auto& extra : extra_games(options)) contents.push_back(mounter.find(extra));
    return archive::FileStack{mounter.mount(contents)};
}

}  // namespace dh::daemon::pipelines
