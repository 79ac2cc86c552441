#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/archive/file_source.hpp"

namespace dh::archive {

/// What every kind of archive shares: a compact table from paths to entry numbers. A format adds its entries, in the
/// order of its own records, and says how one is opened.
class Archive : public FileSource, public std::enable_shared_from_this<Archive> {
public:
    [[nodiscard]] std::optional<StoredFile> find(std::string_view path) const final;
    [[nodiscard]] std::optional<FileInfo> info(std::string_view path) const final;
    void list(std::string_view folder, Depth depth, const Visit& visit) const final;

    [[nodiscard]] std::size_t escaping_count() const final { return escaping_count_; }
    [[nodiscard]] std::size_t entry_count() const { return name_ends_.size(); }
    [[nodiscard]] std::string_view path_of(std::size_t entry) const;
    [[nodiscard]] virtual std::string title() const { return {}; }

    /// What one job reads through. Whatever it has to unpack goes when the job ends, while the archive stays warm.
    [[nodiscard]] virtual std::shared_ptr<const FileSource> for_job(const std::stop_token& /*stop*/) const {
        return shared_from_this();
    }

protected:
    explicit Archive(Blob file) : file_(std::move(file)) {}

    [[nodiscard]] const Blob& file() const { return file_; }
    [[nodiscard]] std::optional<std::size_t> entry_of(std::string_view path) const;
    /// For errors.
    [[nodiscard]] std::string name_of(std::size_t entry) const;

    /// False, with nothing added, for a name that leads out of the archive.
    bool add_entry(std::string_view name);
    /// Call once, after the last entry. Of two entries with one path the first wins.
    void build_table();

    [[nodiscard]] virtual std::uint64_t size_of(std::size_t entry) const = 0;
    [[nodiscard]] virtual StoredFile open_entry(std::size_t entry) const = 0;

private:
    [[nodiscard]] std::size_t slot_of(std::string_view path) const;

    Blob file_;
    std::size_t escaping_count_ = 0;
    std::string names_;
    std::vector<std::uint32_t> name_ends_;
    std::vector<std::uint32_t> slots_;  ///< Open addressing; an entry's number plus one, or 0.
    /// The entries between which each top folder lies, so that listing `maps` skips nearly all.
    std::map<std::string, std::pair<std::size_t, std::size_t>, std::less<>> top_folders_;
};

}  // namespace dh::archive
