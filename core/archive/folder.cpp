#include "core/archive/folder.hpp"

#include <map>
#include <mutex>
#include <vector>

#include "core/os/file.hpp"

namespace dh::archive {

/// One folder of content. On a case-sensitive disk that can be several real ones: `Materials` and `materials`.
class Folder::Node {
public:
    void add_location(Path folder) { locations_.push_back(std::move(folder)); }

    std::optional<StoredFile> find(std::string_view path) {
        list_once();
        if (const auto slash = path.find('/'); slash != std::string_view::npos) {
            const auto folder = folders_.find(path.substr(0, slash));
            return folder == folders_.end() ? std::nullopt : folder->second.find(path.substr(slash + 1));
        }
        const auto file = files_.find(path);
        if (file == files_.end()) return std::nullopt;
        const auto location = locations_[file->second.location] / to_path(file->second.name);
        return StoredFile{Blob::of_file(location, to_text(location))};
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

Folder::Folder(const Path& root) : root_(std::make_unique<Node>()) {
    root_->add_location(root);
}

Folder::~Folder() = default;

std::optional<StoredFile> Folder::find(std::string_view path) const {
    return root_->find(path);
}

}  // namespace dh::archive
