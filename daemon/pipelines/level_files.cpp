#include "daemon/pipelines/level_files.hpp"

#include "core/archive/folder.hpp"
#include "core/archive/zip.hpp"
#include "core/level/reading.hpp"
#include "core/store/safe_name.hpp"
#include "daemon/pipelines/caller.hpp"
#include "daemon/pipelines/mounting.hpp"
#include "daemon/pipelines/warm_state.hpp"

namespace dh::daemon::pipelines {

LevelFiles::LevelFiles(const protocol::ConvertOptions& options, WarmState& warm, Progress& progress)
    : options_(options),
      warm_(warm),
      progress_(progress),
      input_(resolve_path(options, options.file.empty() ? "." : options.file, "file")) {
    if (!input_.has_filename()) input_ = input_.parent_path();
    for (const auto& name : options.art) {
        if (!os::is_file(resolve_path(options, name, "art")))
            throw Error{Code::file_missing, "There is no file {}.", name};
    }
    if (options.game || !options.mount.empty()) content_ = mount();
}

std::vector<Path> LevelFiles::paths_ending(std::initializer_list<std::string_view> endings) const {
    const auto fits = [&](const Path& path) { return is_one_of(extension_of(path), endings); };
    std::vector<Path> paths;
    for (const auto& name : options_.art) {
        if (fits(to_path(name))) paths.push_back(resolve_path(options_, name, "art"));
    }
    for (const auto& entry : os::list_folder(input_.parent_path())) {
        const auto path = input_.parent_path() / to_path(entry.name);
        if (entry.kind == os::FileKind::file && fits(path) && path != input_) paths.push_back(path);
    }
    return paths;
}

std::vector<archive::Blob> LevelFiles::companions(std::initializer_list<std::string_view> endings) const {
    std::vector<archive::Blob> files;
    for (const auto& path : paths_ending(endings))
        files.push_back(archive::Blob::of_file(path, to_text(path.filename())));
    return files;
}

archive::FileStack LevelFiles::mount() const {
    std::vector<archive::Layer> layers;
    auto archives = paths_ending({".pk3", ".pk4", ".iwd"});
    archives.insert(archives.begin(), input_);
    for (const auto& path : archives) {
        progress_.warnings().attempt("damagedArchive", to_text(path.filename()), [&] {
            const auto file = archive::Blob::of_file(path, to_text(path.filename()));
            if (archive::is_zip(file))
                layers.push_back({.name = file.name(), .files = std::make_shared<archive::Zip>(file)});
        });
    }
    // A level lies in `maps` or `maps/mp` of its game's folder.
    for (auto folder = input_.parent_path(); const auto* name : level::folders_around) {
        layers.push_back({.name = name, .files = std::make_shared<archive::Folder>(folder, name)});
        folder = folder.parent_path();
    }
    if (options_.game || !options_.mount.empty()) {
        const auto games = mount_game(options_, warm_, progress_);
        layers.insert(layers.end(), games.layers().begin(), games.layers().end());
    }
    return archive::FileStack{std::move(layers)};
}

const archive::FileStack& LevelFiles::content() {
    const std::scoped_lock lock{mutex_};
    if (!content_) content_ = mount();
    return *content_;
}

std::string LevelFiles::text_of(const std::optional<std::string>& file, std::string_view option) const {
    if (!file) return "";
    auto text = read_text(os::read_file(resolve_path(options_, *file, option)), *file);
    if (text.empty()) throw Error{Code::invalid_params, "{}, the file of --{}, is empty.", *file, option};
    return text;
}

Path LevelFiles::write(const std::optional<std::string>& wanted, const std::string& name, std::string_view ending,
                       Bytes bytes) {
    auto path = place(wanted, name, ending, bytes);
    write(path, bytes);
    return path;
}

Path LevelFiles::take_name_in(const Path& folder, std::string_view name, std::string_view ending,
                              const Hash& content) const {
    const auto marks = warm_.home.indices_folder() / "converted";
    const auto mark_of = [&](const Hash& made) { return hash_of(bytes_of(to_text(input_) + made)); };
    for (std::size_t attempt = 0;; ++attempt) {
        auto path = folder / to_path(candidate_name(name, attempt).append(ending));
        const auto record = marks / hash_of(bytes_of(to_text(path)));
        const auto there = os::is_file(path) ? hash_of(os::read_file(path)) : Hash{};
        const bool is_ours = os::is_file(record) && chars_of(os::read_file(record)).contains(mark_of(there));
        if (os::stamp_of(path) && there != content && (there.empty() || !is_ours)) continue;
        // Both, since the file may yet fail to be replaced.
        os::create_folders(marks, os::Access::owner_only);
        os::replace_file(record, bytes_of(mark_of(there) + mark_of(content)));
        return path;
    }
}

Path LevelFiles::place(const std::optional<std::string>& wanted, const std::string& name, std::string_view ending,
                       Bytes bytes) {
    auto path = wanted ? resolve_path(options_, *wanted, "out") : input_.parent_path();
    if (os::is_folder(path) || (wanted && last_name(*wanted).empty()))
        path = take_name_in(path, store::safe_name(name), ending, hash_of(bytes));
    if (os::is_file(path) && os::real_path(path) == os::real_path(input_))
        throw Error{Code::usage, "{} is the level itself. Choose another file to write.", to_text(path)};
    return path;
}

void LevelFiles::write(const Path& path, Bytes bytes) const {
    os::StagedFile::remove_abandoned(path.parent_path(), to_text(path.filename()) + '.');
    if (const auto there = os::stamp_of(path); there && there->kind == os::FileKind::file &&
                                               there->size == bytes.size() &&
                                               std::ranges::equal(os::read_file(path), bytes))
        return;
    os::create_folders(path.parent_path());
    os::replace_file(path, bytes, os::Access::everyone, progress_.stop());
}

}  // namespace dh::daemon::pipelines
