#pragma once

#include <vector>

#include "core/archive/archive.hpp"

namespace dh::source {

/// A Garry's Mod addon: a `.gma`, or one packed whole with LZMA, as the Workshop's legacy items are. Of a packed one
/// only the list of files is unpacked until a job reads from it.
class Gma final : public archive::Archive {
public:
    [[nodiscard]] static bool is_addon(const archive::Blob& file);

    Gma(archive::Blob addon, const std::stop_token& stop);

    [[nodiscard]] std::string title() const override { return title_; }
    [[nodiscard]] std::shared_ptr<const FileSource> for_job(const std::stop_token& stop) const override;

private:
    class PackedView;

    struct Entry {
        std::uint64_t offset;  ///< From the end of the list.
        std::uint64_t size;
        std::uint32_t crc;
    };

    void read_directory(Bytes head);
    [[nodiscard]] archive::Blob content(const std::stop_token& stop) const;
    [[nodiscard]] archive::StoredFile open_in(const archive::Blob& content, std::size_t entry) const;
    [[nodiscard]] std::uint64_t size_of(std::size_t entry) const override { return entries_[entry].size; }
    [[nodiscard]] archive::StoredFile open_entry(std::size_t entry) const override {
        return open_in(content({}), entry);
    }

    bool is_packed_;
    std::string title_;
    std::vector<Entry> entries_;
    std::uint64_t data_offset_ = 0;
    std::uint64_t data_size_ = 0;
};

}  // namespace dh::source
