#pragma once

#include <map>
#include <mutex>
#include <set>

#include "platforms/source/mount/mounter.hpp"

/// What an import looked for, and what it took from addons.
namespace dh::source {

struct UsedAddon {
    std::string name;
    std::string title;
    std::size_t files = 0;
};

/// Enough to tell whether an import would find the same files again.
struct Lookups {
    /// Each content path, with the location of the layer that its search started at, or none for the first.
    std::vector<std::pair<std::string, std::string>> searches;
    /// Of where each was found, and its revision. Nothing when a file was too new to tell.
    std::optional<Hash> answers;
};

/// What `Lookups::answers` would be now.
[[nodiscard]] std::optional<Hash> answers_now(const Lookups& lookups, const archive::FileStack& content);

class ContentUse {
public:
    /// `pakfile` goes in front, and what it supplies is no part of `lookups`.
    ContentUse(const archive::FileStack& content, std::optional<archive::Layer> pakfile);
    ContentUse(const ContentUse&) = delete;
    ContentUse& operator=(const ContentUse&) = delete;

    /// The stack to look things up in.
    [[nodiscard]] const archive::FileStack& files() const { return files_; }
    /// In the stack's order. Says the same in one warning.
    [[nodiscard]] std::vector<UsedAddon> addons(Warnings& warnings) const;
    [[nodiscard]] Lookups lookups() const;

private:
    [[nodiscard]] std::optional<std::uint64_t> settled_answer(const archive::Layer& layer, const std::string& path);
    void record(const archive::FileStack::Lookup& lookup);

    archive::FileStack content_;
    std::size_t front_layers_;
    std::atomic<int> patience_ = 100;  ///< Waits left, for files that never settle.
    archive::FileStack files_;
    std::mutex mutex_;
    std::map<std::size_t, std::set<std::string>> paths_by_addon_;
    std::map<std::pair<std::string, std::size_t>, std::optional<std::uint64_t>> answers_;
};

/// For `Provenance::owner_places`.
[[nodiscard]] std::map<std::string, Hash> owner_places_in(const archive::FileStack& files);

}  // namespace dh::source
