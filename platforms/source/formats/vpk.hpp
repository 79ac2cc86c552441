#pragma once

#include <vector>

#include "core/archive/archive.hpp"

namespace dh::source {

constexpr std::string_view vpk_magic = "\x34\x12\xaa\x55";

/// The `_dir.vpk` that a file such as `pak01_003.vpk` belongs to, or nothing for any other name.
[[nodiscard]] std::optional<std::string> vpk_directory_of_chunk(std::string_view file_name);

/// A VPK set of version 1 or 2. Its chunks are looked for, beside `path`, only when an entry is opened.
class Vpk final : public archive::Archive {
public:
    Vpk(archive::Blob directory, const Path& path);

    [[nodiscard]] std::optional<std::uint64_t> revision_of(std::string_view path) const override;

private:
    /// As in the file, and then where its preloaded start is there.
    struct Entry {
        std::uint32_t crc;
        std::uint16_t preload_size;
        std::uint16_t chunk;
        std::uint32_t offset;
        std::uint32_t size;
        std::uint32_t preload_offset;
    };

    void read_tree(Bytes tree, std::uint32_t tree_offset);
    [[nodiscard]] std::string chunk_name(std::uint16_t number) const;
    [[nodiscard]] archive::Blob open_chunk(std::uint16_t number) const;
    [[nodiscard]] std::uint64_t size_of(std::size_t entry) const override;
    [[nodiscard]] archive::StoredFile open_entry(std::size_t entry) const override;

    Path folder_;
    std::string set_name_;
    std::uint64_t inline_offset_ = 0;
    std::vector<Entry> entries_;
};

}  // namespace dh::source
