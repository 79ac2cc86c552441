#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>

#include "core/archive/blob.hpp"

namespace dh::archive {

enum class Compression : std::uint8_t { none, deflate, zip_lzma };

/// One file as its folder or archive holds it. Nothing is read until it is asked for.
class StoredFile {
public:
    explicit StoredFile(Blob bytes) : size_(bytes.size()), stored_(std::move(bytes)) {}
    StoredFile(Blob stored, Compression compression, std::uint64_t size)
        : size_(size), stored_(std::move(stored)), compression_(compression) {}

    /// With the CRC-32 that its archive records.
    [[nodiscard]] StoredFile with_crc(std::uint32_t crc) && {
        crc_ = crc;
        return std::move(*this);
    }

    [[nodiscard]] const std::string& name() const { return stored_.name(); }
    [[nodiscard]] std::uint64_t size() const { return size_; }
    [[nodiscard]] std::uint64_t revision() const { return stored_.revision() ^ crc_.value_or(0); }

    /// The content: in place when it is stored plainly, else unpacked into memory.
    [[nodiscard]] Blob open(const std::stop_token& stop) const;
    /// The same, after checking it against its CRC. Imports do without, as the games do.
    [[nodiscard]] Blob open_verified(const std::stop_token& stop) const;
    /// The first `size` bytes, or all when there are fewer. No more than that is unpacked.
    [[nodiscard]] Buffer head(std::uint64_t size, const std::stop_token& stop) const;
    /// Of the bytes as they are stored, so that a key costs no decompression.
    [[nodiscard]] Hash hash(const std::stop_token& stop) const { return stored_.hash(stop); }

private:
    std::uint64_t size_;
    Blob stored_;
    Compression compression_ = Compression::none;
    std::optional<std::uint32_t> crc_;
};

}  // namespace dh::archive
