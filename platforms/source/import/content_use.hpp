#pragma once

#include <map>
#include <mutex>
#include <set>

#include "platforms/source/mount/mounter.hpp"

/// What an import took from addons, and what it found nowhere.
namespace dh::source {

struct UsedAddon {
    std::string name;
    std::string title;
    std::size_t files = 0;
};

class AddonUse {
public:
    /// The same stack, counting what its addons supply. It must not outlive this.
    [[nodiscard]] archive::FileStack watch(archive::FileStack files);
    /// In the stack's order. Says the same in one warning.
    [[nodiscard]] std::vector<UsedAddon> report(const archive::FileStack& files, Warnings& warnings) const;

private:
    std::mutex mutex_;
    std::map<std::size_t, std::set<std::string>> paths_by_layer_;
};

/// The files that the warnings say are in no layer.
[[nodiscard]] std::vector<std::string> missing_paths(const Warnings& warnings);

/// One sentence on what is missing and where to get it, or nothing.
[[nodiscard]] std::optional<std::string> describe_missing(const Warnings& warnings,
                                                          const std::vector<Supplier>& suppliers,
                                                          const KnownGame& likely_game);

}  // namespace dh::source
