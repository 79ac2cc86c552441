#pragma once

#include "core/voxels/build.hpp"
#include "protocol/options/convert.hpp"

namespace dh::source::vmf {

/// From the names of blocks to Source's materials.
class MaterialTable {
public:
    /// Top, side and bottom.
    using Entry = std::array<std::string, 3>;
    using Entries = std::map<std::string, Entry, std::less<>>;

    /// `json` is the user's table, or empty.
    MaterialTable(protocol::MaterialProfile profile, std::string_view json);

    [[nodiscard]] const Entries& entries() const { return entries_; }
    /// By its name, then by that without its first words, then without its last, and so for what it is made of.
    [[nodiscard]] const Entry& entry_for(const voxels::BlockKind& kind) const;
    /// Null unless the user's table has one for it.
    [[nodiscard]] const Entry* users_entry_for(const voxels::BlockKind& kind) const;
    /// Of `_sky` and its kin.
    [[nodiscard]] const std::string& special(const std::string& key) const { return entries_.at(key)[1]; }

private:
    Entries entries_;
    Entries users_;
};

/// Throws for text that a VMF's value cannot hold. `what` is for that.
void require_plain_value(std::string_view text, std::string_view what);

}  // namespace dh::source::vmf
