#pragma once

#include <vector>

#include "core/archive/archive.hpp"
#include "core/archive/zip_records.hpp"

namespace dh::archive {

[[nodiscard]] bool is_zip(const Blob& file);

/// Zip and Zip64 with stored, deflate and LZMA entries. Any other entry is listed, and refuses to open by name.
class Zip final : public Archive {
public:
    explicit Zip(Blob zip);

private:
    struct Entry {
        std::uint64_t size;
        std::uint64_t stored_size;
        std::uint64_t header_offset;
        zip::Method method;
        bool encrypted;
        std::uint32_t crc;
    };

    [[nodiscard]] std::uint64_t size_of(std::size_t entry) const override { return entries_[entry].size; }
    [[nodiscard]] StoredFile open_entry(std::size_t entry) const override;

    std::vector<Entry> entries_;
};

}  // namespace dh::archive
