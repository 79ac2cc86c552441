#pragma once

#include "core/base/hash.hpp"
#include "core/os/process.hpp"

namespace dh::os {

/// A folder with a name that nothing else has, which goes with all that it holds.
class ScratchFolder {
public:
    explicit ScratchFolder(const Path& parent) : path_(parent / hash_of(random_bytes(16)).substr(0, 16)) {
        create_folders(path_, Access::owner_only);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() { remove_folder(path_); }

    [[nodiscard]] const Path& path() const { return path_; }

private:
    Path path_;
};

}  // namespace dh::os
