#pragma once

#include <memory>

#include "core/archive/archive.hpp"
#include "core/archive/file_stack.hpp"
#include "core/base/warm_cache.hpp"

namespace dh::source {

/// All that is kept between jobs: what is slow to work out, each for one revision of one file. Which files make up a
/// game is worked out anew by every job, so none of this can be stale, and no file stays open.
class WarmContent {
public:
    /// Its index, read at most once however many jobs ask.
    [[nodiscard]] std::shared_ptr<const archive::Archive> archive(const Path& path, const std::stop_token& stop);

    /// The version of a map in a layer, or nothing when it is no readable Source map.
    [[nodiscard]] std::optional<std::uint32_t> map_version(const archive::Layer& layer, const std::string& path,
                                                           const archive::FileInfo& info, const std::stop_token& stop);

private:
    using SharedArchive = std::shared_ptr<const archive::Archive>;
    using Version = std::optional<std::uint32_t>;

    /// In files, at about 100 bytes each.
    static constexpr std::size_t archive_budget = 8'000'000;
    static constexpr std::size_t version_budget = 100'000;

    WarmCache<SharedArchive> archives_{archive_budget,
                                       [](const SharedArchive& archive) { return archive->entry_count() + 20; }};
    WarmCache<Version> versions_{version_budget, [](const Version&) { return std::size_t{0}; }};
};

}  // namespace dh::source
