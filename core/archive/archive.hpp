#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/archive/file_source.hpp"

namespace dh::archive {

/// What every kind of archive shares: a compact table from paths to entry numbers. A format adds its entries, in the
/// order of its own records, and says how one is opened.
class Archive : public FileSource {
public:
    [[nodiscard]] std::optional<StoredFile> find(std::string_view path) const final;

    [[nodiscard]] std::size_t entry_count() const { return name_ends_.size(); }
    [[nodiscard]] std::string_view path_of(std::size_t entry) const;

protected:
    /// False, with nothing added, for a name that leads out of the archive.
    bool add_entry(std::string_view name);
    /// Call once, after the last entry. Of two entries with one path the first wins.
    void build_table();

    [[nodiscard]] virtual StoredFile open_entry(std::size_t entry) const = 0;

private:
    [[nodiscard]] std::size_t slot_of(std::string_view path) const;

    std::string names_;
    std::vector<std::uint32_t> name_ends_;
    std::vector<std::uint32_t> slots_;  ///< Open addressing; an entry's number plus one, or 0.
};

}  // namespace dh::archive
