#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "core/archive/blob.hpp"
#include "core/base/byte_reader.hpp"
#include "platforms/source/formats/bsp_records.hpp"

namespace dh::source::bsp {

struct GameLump {
    std::uint16_t version = 0;
    Buffer bytes;
};

/// A compiled map of version 19 to 22. Opening reads only the header; a lump is read, and unpacked, when it is asked
/// for, from any thread.
class File {
public:
    /// Takes a map or its `.bz2`. Anything else is refused with what it looks like.
    File(archive::Blob file, std::stop_token stop);

    [[nodiscard]] const std::string& name() const { return file_.name(); }
    [[nodiscard]] const archive::Blob& bytes() const { return file_; }
    [[nodiscard]] std::uint32_t version() const { return header_.version; }
    [[nodiscard]] std::uint32_t revision() const { return header_.revision; }
    [[nodiscard]] bool has_left_4_dead_header() const { return left_4_dead_header_; }

    [[nodiscard]] std::uint32_t version_of(Lump lump) const { return entry(lump).version; }
    /// Once unpacked.
    [[nodiscard]] std::uint64_t size_of(Lump lump) const;
    [[nodiscard]] archive::Blob open(Lump lump) const;
    [[nodiscard]] Buffer read(Lump lump) const { return open(lump).read_all(); }
    /// By its four letters, such as `sprp`.
    [[nodiscard]] std::optional<GameLump> read_game_lump(std::string_view id) const;

    template <Record T>
    [[nodiscard]] std::vector<T> records(Lump lump) const {
        const auto data = read(lump);
        require_whole_records(lump, data.size(), sizeof(T));
        return ByteReader{data, name()}.read_array<T>(data.size() / sizeof(T));
    }

private:
    [[nodiscard]] const LumpEntry& entry(Lump lump) const { return header_.lumps[static_cast<std::size_t>(lump)]; }
    [[nodiscard]] archive::Blob stored(Lump lump) const;
    void read_header();
    void require_whole_records(Lump lump, std::size_t size, std::size_t record_size) const;

    archive::Blob file_;
    std::stop_token stop_;
    Header header_;
    bool left_4_dead_header_ = false;
};

}  // namespace dh::source::bsp
