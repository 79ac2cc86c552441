#include "platforms/source/mount/content_locator.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "core/archive/content_path.hpp"
#include "core/archive/flattened.hpp"
#include "core/archive/folder.hpp"
#include "core/archive/subfolder.hpp"
#include "core/os/file.hpp"
#include "platforms/source/formats/open_archive.hpp"
#include "platforms/source/mount/downloads.hpp"
#include "platforms/source/mount/game_folder.hpp"
#include "platforms/source/mount/owners.hpp"

namespace dh::source {

namespace {

using archive::Layer;

class ContentLocator {
public:
    ContentLocator(const ContentRequest& request, const Mounter& mounter)
        : request_(request), kind_(request.kind), mounter_(mounter) {}

    LocatedContent locate() && {
        for (const auto& reference : request_.paths) add(reference);
        // Each root comes with all its layers, and then the game's.
        std::vector<Content> roots;
        std::optional<Game> around;
        for (std::set<Path> seen; const auto& [folder, loose] : by_folder_) {
            const auto& root = loose.home.root;
            if (!root || !seen.insert(*root).second) continue;
            roots.emplace_back(game_in(*root, mounter_.progress().warnings()));
            if (const auto game = surroundings_of_content(*root).game; game && !around)
                around = game_in(*game, mounter_.progress().warnings());
        }
        auto behind = roots.empty() ? game().layers() : mount(roots, around);
        for (const auto& [folder, loose] : by_folder_) add_folder(folder, loose, behind);
        layers_.append_range(std::views::as_rvalue(behind));

        std::map<std::string, std::size_t> by_location;
        for (std::size_t layer = 0; layer < layers_.size(); ++layer)
            by_location.emplace(layers_[layer].location, layer);
        std::set<LocatedContent::File> files;
        for (const auto& [path, location] : found_) files.insert({path, by_location[location]});
        return {kind_, archive::FileStack{std::move(layers_)}, {files.begin(), files.end()}};
    }

private:
    struct Loose {
        ContentHome home;
        std::vector<Path> files;
    };

    [[nodiscard]] const std::stop_token& stop() const { return mounter_.progress().stop(); }

    [[nodiscard]] std::vector<Layer> mount(const std::vector<Content>& in_front,
                                           const std::optional<Game>& around) const {
        std::vector<Content> contents;
        if (request_.game) {
            contents.push_back(mounter_.find(*request_.game));
        } else if (auto game = around ? around : mounter_.default_game()) {
            contents.emplace_back(std::move(*game));
        }
        for (const auto& extra : request_.extra_games) contents.push_back(mounter_.find(extra));
        return mounter_.mount(contents, in_front);
    }

    const archive::FileStack& game() { return game_ ? *game_ : game_.emplace(mount({}, std::nullopt)); }

    void add(const Reference& reference) {
        const auto& [text, path] = reference;
        if (const auto file = path ? find_content_file(*path, kind_) : std::nullopt) {
            const auto bytes = archive::Blob::of_file(*file, text);
            if (is_archive(bytes) || is_map(bytes)) return add_archive(*file);
            add_files({*file});
            return;
        }
        // A lone `*.mdl` is the files here if there are any. Else, with a game named, a path is the game's first.
        const bool is_lone_glob = archive::has_wildcard(text) && last_name(text) == text;
        const auto on_disk = [&] {
            return reference.path &&
                   add_files(match_content_files(*reference.path, kind_,
                                                 is_lone_glob ? Reach::as_written : Reach::into_subfolders, stop()));
        };
        const bool is_games_first = request_.game && !is_lone_glob && !to_path(text).is_absolute();
        if (is_games_first ? add_from_game(text) || on_disk() : on_disk() || add_from_game(text)) return;
        const auto where = request_.game             ? ", here or in " + request_.game->text
                           : mounter_.default_game() ? ", here or in Garry's Mod (--game names another)"
                                                     : " (--game names a game to look in)";
        throw Error{Code::file_missing, "No {} file matches {}{}.", kind_.extension, text, where};
    }

    bool add_files(const std::vector<Path>& files) {
        for (const auto& file : files) {
            const auto [entry, is_new] = by_folder_.try_emplace(file.parent_path());
            if (is_new) entry->second.home = home_of(entry->first, kind_);
            entry->second.files.push_back(file);
        }
        return !files.empty();
    }

    bool add_from_game(const std::string& text) {
        const auto written = archive::content_path(text);
        if (!written) return false;
        const auto before = found_.size();
        const auto add_match = [&](const std::string& path, std::size_t layer) {
            if (path.ends_with(kind_.extension)) found_.emplace_back(path, game().layers()[layer].location);
        };
        const auto add_matches = [&](const std::string& glob) {
            for (const auto& file : game().list(archive::Glob{glob}, stop())) add_match(file.path, file.layer);
        };
        const auto with_extension = [&](std::string_view path) {
            return fmt::format("{}{}", without_suffix(path, kind_.extension), kind_.extension);
        };

        const auto whole =
            split(*written, "/").front() == kind_.folder ? *written : fmt::format("{}/{}", kind_.folder, *written);
        const bool is_lone_name = !written->contains('/');
        if (const auto layer = game().layer_with(with_extension(whole))) {
            add_match(with_extension(whole), *layer);
        } else if (!is_lone_name || !archive::has_wildcard(whole)) {
            add_matches(whole);
        }
        if (found_.size() == before && is_lone_name)
            add_matches(fmt::format("{}/**/{}", kind_.folder, with_extension(*written)));
        return found_.size() > before;
    }

    void add_archive(const Path& file) {
        const auto whole = open_archive_layer(file, lone_archive_layer(file), mounter_.warm(), stop());
        std::map<std::string, bool> has_loose_files_by_prefix;
        list_download(*whole.files, [&](std::string_view path) {
            if (!path.ends_with(kind_.extension)) return;
            const auto root = root_above(path);
            const std::string prefix{root.value_or(folder_part(path))};
            const std::string rest{path.substr(prefix.size())};
            found_.emplace_back(root ? rest : fmt::format("{}/{}", kind_.folder, rest),
                                fmt::format("{}:{}{}", whole.location, prefix, root ? "" : "*"));
            has_loose_files_by_prefix[prefix] |= !root;
        });
        if (has_loose_files_by_prefix.empty())
            throw Error{Code::file_missing, "{} has no {} file in it.", whole.name, kind_.extension};
        for (const auto& [prefix, has_loose_files] : has_loose_files_by_prefix) {
            auto layer = whole;
            layer.files = std::make_shared<archive::Subfolder>(whole.files, prefix);
            layer.location += ':' + prefix;
            if (has_loose_files) layers_.push_back(flattened(layer));
            layers_.push_back(std::move(layer));
        }
    }

    /// What was downloaded loose has all its files side by side, whatever folders they name.
    static Layer flattened(Layer layer) {
        layer.files = std::make_shared<archive::Flattened>(layer.files);
        layer.location += '*';
        return layer;
    }

    void add_folder(const Path& folder, const Loose& loose, std::vector<Layer>& behind) {
        const auto& root = loose.home.root;
        const auto roots = std::ranges::find(behind, root ? to_text(os::real_path(*root)) : "", &Layer::location);
        const bool has_paths = root && loose.home.is_in_root && roots != behind.end();
        auto own = roots != behind.end() ? *roots : addon_layer(os::real_path(folder));
        for (const auto& file : loose.files) {
            if (has_paths) {
                found_.emplace_back(archive::content_path(to_text(file.lexically_relative(*root))).value_or(""),
                                    own.location);
            } else {
                found_.emplace_back(fmt::format("{}/{}", kind_.folder, lower(to_text(file.filename()))),
                                    to_text(folder) + '*');
            }
        }
        if (has_paths && loose.home.is_orderly) return;
        own.files = std::make_shared<archive::Folder>(folder, own.name);
        own.location = to_text(folder);
        (has_paths ? behind : layers_).push_back(flattened(std::move(own)));
    }

    const ContentRequest& request_;
    ContentKind kind_;
    const Mounter& mounter_;
    std::optional<archive::FileStack> game_;
    std::map<Path, Loose> by_folder_;
    /// Those in front of the game's.
    std::vector<Layer> layers_;
    /// Each file's path, and the location of its layer.
    std::vector<std::pair<std::string, std::string>> found_;
};

}  // namespace

LocatedContent locate_content(const ContentRequest& request, const Mounter& mounter) {
    return ContentLocator{request, mounter}.locate();
}

}  // namespace dh::source
