#pragma once

#include "platforms/source/mount/loose_content.hpp"
#include "platforms/source/mount/mounter.hpp"

namespace dh::source {

struct ContentRequest {
    ContentKind kind;
    /// Each a file, folder or glob, on the disk or in the game; or an archive.
    std::vector<Reference> paths;
    std::optional<Reference> game;
    std::vector<Reference> extra_games;
};

struct LocatedContent {
    struct File {
        std::string path;
        std::size_t layer = 0;

        auto operator<=>(const File&) const = default;
    };

    ContentKind kind;
    archive::FileStack content;
    /// Never empty.
    std::vector<File> files;
};

/// A file on the disk brings the content around it, in front of the game.
[[nodiscard]] LocatedContent locate_content(const ContentRequest& request, const Mounter& mounter);

}  // namespace dh::source
