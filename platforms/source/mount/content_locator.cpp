#include "platforms/source/mount/content_locator.hpp"

#include <algorithm>
#include <map>

#include "core/archive/content_path.hpp"
#include "core/archive/flat_folder.hpp"
#include "core/os/file.hpp"
#include "platforms/source/formats/open_archive.hpp"
#include "platforms/source/mount/game_folder.hpp"
#include "platforms/source/mount/owners.hpp"

namespace dh::source {

namespace {

bool is_glob(std::string_view text) {
    return text.find_first_of("*?") != std::string_view::npos;
}

class ContentLocator {
public:
    ContentLocator(const ContentRequest& request, const Mounter& mounter)
        : request_(request),
          mounter_(mounter),
          folder_(is_models() ? "models" : "materials"),
          extension_(is_models() ? ".mdl" : ".vmt") {}

    LocatedContent locate() {
        const auto& [text, path] = request_.path;
        if (path && os::is_file(*path))
            return is_archive(archive::Blob::of_file(*path, text)) ? from_archive(*path) : from_disk({*path});

        // With a game named, a relative path is one of the game's first.
        const bool may_be_games = !to_path(text).is_absolute() && archive::content_path(text).has_value();
        if (auto located = may_be_games && request_.game ? in_game() : std::nullopt) return std::move(*located);
        if (const auto files = path ? matches_on_disk(*path) : std::vector<Path>{}; !files.empty())
            return from_disk(files);
        if (auto located = may_be_games && !request_.game ? in_game() : std::nullopt) return std::move(*located);
        const auto where = !may_be_games             ? ""
                           : request_.game           ? ", here or in " + request_.game->text
                           : mounter_.default_game() ? ", here or in Garry's Mod (--game names another)"
                                                     : " (--game names a game to look in)";
        throw Error{Code::file_missing, "No {} file matches {}{}.", extension_, text, std::string{where}};
    }

private:
    [[nodiscard]] bool is_models() const { return request_.kind == ContentKind::models; }
    [[nodiscard]] const std::stop_token& stop() const { return mounter_.progress().stop(); }

    /// `own`, the game and the extra ones. A game among `own` stands in for the default.
    [[nodiscard]] std::vector<archive::Layer> mount(const std::vector<Content>& own,
                                                    const std::optional<Game>& around) const {
        std::vector<Content> contents;
        if (request_.game) {
            contents.push_back(mounter_.find(*request_.game));
        } else if (auto game = around ? around : mounter_.default_game()) {
            contents.emplace_back(std::move(*game));
        }
        for (const auto& extra : request_.extra_games) contents.push_back(mounter_.find(extra));
        return mounter_.mount(contents, own);
    }

    [[nodiscard]] std::vector<LocatedContent::File> matches_in(const archive::FileStack& stack,
                                                               const std::string& pattern) const {
        std::vector<LocatedContent::File> files;
        for (auto& file : stack.list(archive::Glob{pattern}, stop())) {
            if (file.path.ends_with(extension_)) files.push_back({std::move(file.path), file.layer});
        }
        return files;
    }

    [[nodiscard]] std::optional<LocatedContent> in_game() const {
        const archive::FileStack stack{mount({}, std::nullopt)};
        auto pattern = archive::content_path(request_.path.text).value_or("");
        if (is_glob(pattern) && pattern.find('/') == std::string::npos) pattern = "**/" + pattern;
        if (pattern != folder_ && !pattern.starts_with(folder_ + '/')) pattern = folder_ + '/' + pattern;
        const auto exact = std::string{without_suffix(pattern, extension_)} + extension_;
        if (const auto layer = stack.layer_with(exact)) return LocatedContent{request_.kind, stack, {{exact, *layer}}};
        auto files = matches_in(stack, pattern);
        return files.empty() ? std::nullopt : std::optional{LocatedContent{request_.kind, stack, std::move(files)}};
    }

    [[nodiscard]] LocatedContent from_archive(const Path& archive) const {
        auto layers = mount({archive}, std::nullopt);
        auto files = matches_in(archive::FileStack{{layers.at(0)}}, folder_);
        if (files.empty())
            throw Error{Code::file_missing, "{} has no {} file under {}.", request_.path.text, extension_, folder_};
        return {request_.kind, archive::FileStack{std::move(layers)}, std::move(files)};
    }

    /// Shells on Windows leave globs to the program.
    [[nodiscard]] std::vector<Path> matches_on_disk(Path folder) const {
        std::string pattern;
        for (; is_glob(to_text(folder.relative_path())); folder = folder.parent_path())
            pattern = '/' + to_text(folder.filename()) + pattern;
        const bool is_shallow =
            pattern.rfind('/') == 0 && pattern.ends_with(extension_) && pattern.find("**") == std::string::npos;
        const archive::Glob glob{'.' + (pattern.empty() ? "/" : pattern)};
        std::vector<Path> files;
        archive::Folder{folder, {}}.list("", is_shallow ? archive::Depth::direct : archive::Depth::all,
                                         [&](std::string_view path) {
                                             throw_if_canceled(stop());
                                             if (!path.ends_with(extension_) || !glob.matches(path)) return;
                                             if (auto file = os::find_ignoring_case(folder, path))
                                                 files.push_back(std::move(*file));
                                         });
        std::ranges::sort(files);
        return files;
    }

    /// The folder that holds the `models` or `materials` that a file is in: the nearest that looks like a game's, or
    /// else the nearest.
    [[nodiscard]] std::optional<Path> root_of(const Path& file) const {
        std::optional<Path> nearest;
        for (auto folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
            if (lower(to_text(folder.filename())) != folder_) continue;
            const auto root = folder.parent_path();
            if (has_gameinfo(root) || os::find_ignoring_case(root, is_models() ? "materials" : "models")) return root;
            if (!nearest) nearest = root;
        }
        return nearest;
    }

    [[nodiscard]] LocatedContent from_disk(const std::vector<Path>& files) const {
        std::map<Path, std::optional<Path>> roots_by_folder;
        for (const auto& file : files) {
            if (!roots_by_folder.contains(file.parent_path())) roots_by_folder[file.parent_path()] = root_of(file);
        }
        std::set<Path> roots;
        std::vector<Content> own;
        std::optional<Game> around;
        auto& warnings = mounter_.progress().warnings();
        for (const auto& [folder, root] : roots_by_folder) {
            if (!root || !roots.insert(*root).second) continue;
            own.emplace_back(game_in(*root, warnings));
            if (const auto game = surroundings_of_content(*root).game; game && !around)
                around = game_in(*game, warnings);
        }

        // What was downloaded loose has all its files side by side, whatever folders they name.
        auto layers = mount(own, around);
        for (const auto& [folder, root] : roots_by_folder) {
            const auto home =
                std::ranges::find(layers, root ? to_text(os::real_path(*root)) : "", &archive::Layer::location);
            if (home != layers.end() && roots_by_folder.size() > 1) continue;
            auto flat = home == layers.end() ? addon_layer(os::real_path(folder)) : *home;
            flat.location = to_text(folder);
            flat.files = std::make_shared<archive::FlatFolder>(folder, flat.name);
            layers.insert(home == layers.end() ? layers.begin() : layers.end(), std::move(flat));
        }

        LocatedContent located{request_.kind};
        for (const auto& file : files)
            located.files.push_back(place_of(file, roots_by_folder[file.parent_path()], layers));
        located.content = archive::FileStack{std::move(layers)};
        return located;
    }

    [[nodiscard]] LocatedContent::File place_of(const Path& file, const std::optional<Path>& root,
                                                std::span<const archive::Layer> layers) const {
        const auto layer_at = [&](const std::string& location) {
            return static_cast<std::size_t>(std::ranges::find(layers, location, &archive::Layer::location) -
                                            layers.begin());
        };
        if (const auto layer = root ? layer_at(to_text(os::real_path(*root))) : layers.size();
            root && layer < layers.size())
            return {archive::content_path(to_text(file.lexically_relative(*root))).value_or(""), layer};
        return {fmt::format("{}/{}", folder_, lower(to_text(file.filename()))), layer_at(to_text(file.parent_path()))};
    }

    const ContentRequest& request_;
    const Mounter& mounter_;
    std::string folder_;
    std::string extension_;
};

}  // namespace

LocatedContent locate_content(const ContentRequest& request, const Mounter& mounter) {
    return ContentLocator{request, mounter}.locate();
}

}  // namespace dh::source
