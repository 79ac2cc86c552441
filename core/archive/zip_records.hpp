#pragma once

#include <cstdint>

/// The zip format's fixed records.
namespace dh::archive::zip {

enum class Method : std::uint16_t { stored = 0, deflate = 8, lzma = 14 };

#pragma pack(push, 1)

/// What the local and the central header both say of a file.
struct FileFields {
    std::uint16_t version_needed = 10;
    std::uint16_t flags = 0;
    Method method = Method::stored;
    std::uint32_t time_and_date = 0;
    std::uint32_t crc = 0;
    std::uint32_t stored_size = 0;
    std::uint32_t size = 0;
    std::uint16_t name_size = 0;
    std::uint16_t extra_size = 0;
};

struct LocalHeader {
    static constexpr std::uint32_t magic = 0x04034b50;
    std::uint32_t signature = magic;
    FileFields file;
};

struct CentralHeader {
    static constexpr std::uint32_t magic = 0x02014b50;
    std::uint32_t signature = magic;
    std::uint16_t version_made_by = 20;
    FileFields file;
    std::uint16_t comment_size = 0;
    std::uint16_t disk = 0;
    std::uint16_t internal_attributes = 0;
    std::uint32_t external_attributes = 0;
    std::uint32_t local_header_offset = 0;
};

struct End {
    static constexpr std::uint32_t magic = 0x06054b50;
    std::uint32_t signature = magic;
    std::uint32_t disks = 0;
    std::uint16_t entries_on_disk = 0;
    std::uint16_t entries = 0;
    std::uint32_t directory_size = 0;
    std::uint32_t directory_offset = 0;
    std::uint16_t comment_size = 0;
};

struct End64Locator {
    static constexpr std::uint32_t magic = 0x07064b50;
    std::uint32_t signature = magic;
    std::uint32_t disk = 0;
    std::uint64_t end_offset = 0;
    std::uint32_t disks = 0;
};

#pragma pack(pop)

}  // namespace dh::archive::zip
