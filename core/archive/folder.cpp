#include "core/archive/folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <vector>

#include "core/os/file.hpp"

namespace dh::archive {

/// One folder of content. On a case-sensitive disk that can be several real ones: `Materials` and `materials`.
class Folder::Node {
public:
    void add_location(Path folder) { locations_.push_back(std::move(folder)); }

    /// Null when there is none.
    Node* subfolder(std::string_view path) {
        auto* node = this;
        for (const auto name : split(path, "/")) {
            node->list_once();
            const auto next = node->folders_.find(name);
            if (next == node->folders_.end()) return nullptr;
            node = &next->second;
        }
        node->list_once();
        return node;
    }

    std::optional<Path> locate(std::string_view path) {
        const auto name_start = path.rfind('/') + 1;
        const auto* folder = subfolder(path.substr(0, name_start));
        if (folder == nullptr) return std::nullopt;
        const auto file = folder->files_.find(path.substr(name_start));
        if (file == folder->files_.end()) return std::nullopt;
        return folder->locations_[file->second.location] / to_path(file->second.name);
    }

    /// `above` is the real folders on the way here, since a link may lead back to one of them.
    void visit_files(const std::string& prefix, Depth depth, const Visit& visit, std::vector<Path> above = {}) {
        if (depth == Depth::all) {
            auto real = os::real_path(locations_.front());
            if (std::ranges::contains(above, real)) return;
            above.push_back(std::move(real));
        }
        list_once();
        for (const auto& file : files_) visit(prefix + file.first);
        if (depth == Depth::direct) return;
        for (auto& [name, folder] : folders_)
            folder.visit_files(prefix + name + '/', depth == Depth::all ? depth : Depth::direct, visit, above);
    }

private:
    struct File {
        std::size_t location = 0;
        std::string name;
    };

    void list_once() {
        const std::scoped_lock lock{mutex_};
        if (std::exchange(listed_, true)) return;
        for (std::size_t location = 0; location < locations_.size(); ++location) {
            for (auto& [name, kind] : os::list_folder(locations_[location])) {
                auto key = lower(name);
                if (kind == os::FileKind::folder) folders_[key].add_location(locations_[location] / to_path(name));
                // Names are sorted, so of two spellings the lower-case one wins, as in the Linux games.
                if (kind == os::FileKind::file) files_[std::move(key)] = {location, std::move(name)};
            }
        }
    }

    std::vector<Path> locations_;
    std::mutex mutex_;
    bool listed_ = false;
    std::map<std::string, Node, std::less<>> folders_;
    std::map<std::string, File, std::less<>> files_;
};

Folder::Folder(const Path& root, std::string name) : root_(std::make_unique<Node>()), name_(std::move(name)) {
    root_->add_location(root);
}

Folder::~Folder() = default;

std::optional<StoredFile> Folder::find(std::string_view path) const {
    const auto location = root_->locate(path);
    if (!location) return std::nullopt;
    return StoredFile{Blob::of_file(*location, fmt::format("{} in {}", path, name_))};
}

std::optional<FileInfo> Folder::info(std::string_view path) const {
    const auto location = root_->locate(path);
    const auto stamp = location ? os::stamp_of(*location) : std::nullopt;
    if (!stamp) return std::nullopt;
    return FileInfo{stamp->size, stamp->revision()};
}

void Folder::list(std::string_view folder, Depth depth, const Visit& visit) const {
    if (auto* node = root_->subfolder(folder))
        node->visit_files(folder.empty() ? "" : std::string{folder} + '/', depth, visit);
}

}  // namespace dh::archive
