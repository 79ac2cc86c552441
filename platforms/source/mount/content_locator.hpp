#pragma once

#include "platforms/source/mount/mounter.hpp"

namespace dh::source {

enum class ContentKind : bool { models, materials };

struct ContentRequest {
    ContentKind kind = ContentKind::models;
    /// A file, folder or glob, on the disk or in the game; or an archive.
    Reference path;
    std::optional<Reference> game;
    std::vector<Reference> extra_games;
};

struct LocatedContent {
    struct File {
        std::string path;
        std::size_t layer = 0;
    };

    ContentKind kind = ContentKind::models;
    archive::FileStack content;
    /// Never empty.
    std::vector<File> files;
};

/// A file on the disk brings the folder of content around it, in front of the game.
[[nodiscard]] LocatedContent locate_content(const ContentRequest& request, const Mounter& mounter);

}  // namespace dh::source
