#pragma once

#include <optional>
#include <vector>

#include "core/archive/blob.hpp"

namespace dh::store {

/// Every file that some work read or looked for, so that it can be told whether the work would give the same again.
class Inputs {
public:
    struct Lookup {
        std::string folder;
        std::string name;
        /// Empty for a file that was not there, and a word for one that could not be read.
        Hash content;
        /// While the file has this stamp it need not be read again. Empty if it was too fresh to trust.
        std::string stamp;
    };

    Inputs() = default;
    explicit Inputs(std::vector<Lookup> lookups) : lookups_(std::move(lookups)) {}

    /// In any letter case. A name that would leave `folder` finds nothing.
    [[nodiscard]] std::optional<archive::Blob> find(const Path& folder, std::string_view name,
                                                    const std::stop_token& stop);
    /// Throws `file_missing`.
    [[nodiscard]] archive::Blob open(const Path& file, const std::stop_token& stop);

    /// Whether each lookup still finds the same bytes.
    [[nodiscard]] bool are_unchanged(const std::stop_token& stop) const;
    /// Of what was looked for and found, in whatever folder.
    [[nodiscard]] Hash digest() const;
    [[nodiscard]] const std::vector<Lookup>& lookups() const { return lookups_; }

private:
    std::vector<Lookup> lookups_;
};

}  // namespace dh::store
