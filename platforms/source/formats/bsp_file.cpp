#include "platforms/source/formats/bsp_file.hpp"

#include <algorithm>

#include "core/archive/decompress.hpp"
#include "platforms/source/formats/bsp_identify.hpp"

namespace dh::source::bsp {

namespace {

constexpr std::uint64_t max_map_size = 2ULL << 30;
constexpr std::uint64_t max_lump_size = 1ULL << 30;

/// Valve's wrapper around a raw LZMA stream.
struct PackedLump {
    std::uint32_t size;
    archive::LzmaProperties properties;
    archive::Blob stream;
};

std::optional<PackedLump> as_packed(const archive::Blob& stored) {
    constexpr std::size_t header_size = 17;
    const auto header = stored.head(header_size);
    if (header.size() < header_size || !chars_of(header).starts_with("LZMA")) return std::nullopt;
    ByteReader reader{header, stored.name()};
    const auto [size, stream_size] = reader.skip(4).read<std::array<std::uint32_t, 2>>();
    return PackedLump{size, reader.read<archive::LzmaProperties>(),
                      stored.slice(header_size, stream_size, stored.name())};
}

Buffer unpack(const PackedLump& lump, const std::stop_token& stop) {
    archive::require_unpackable(lump.stream.name(), lump.stream.size(), lump.size, max_lump_size);
    return archive::decode_lzma(lump.stream, lump.properties, lump.size, stop);
}

}  // namespace

File::File(archive::Blob file, std::stop_token stop) : file_(std::move(file)), stop_(std::move(stop)) {
    if (chars_of(file_.head(3)) == "BZh") file_ = {archive::decode_bzip2(file_, max_map_size, stop_), name()};
    require_readable_map(file_.head(sizeof(Header)), name());
    read_header();
}

void File::read_header() {
    header_ = ByteReader{file_.read(0, sizeof(Header)), name()}.read<Header>();

    // Left 4 Dead 2 puts each lump's version first, which reads as an offset inside the header.
    left_4_dead_header_ = version() == 21 && entry(Lump::planes).offset < sizeof(Header);
    for (auto& lump : header_.lumps) {
        if (left_4_dead_header_) lump = {lump.size, lump.version, lump.offset, lump.unpacked_size};
    }

    // The game never looks at some lumps, and map protectors fill their entries with nonsense.
    using enum Lump;
    std::uint64_t needed = 0;
    for (const auto lump : {entities, planes, tex_data, vertices, tex_infos, faces, faces_hdr, lighting, lighting_hdr,
                            edges, surface_edges, models, displacements, displacement_vertices, texture_names,
                            texture_name_offsets, game, pakfile}) {
        if (entry(lump).size > 0) needed = std::max(needed, std::uint64_t{entry(lump).offset} + entry(lump).size);
    }
    if (needed > file_.size()) {
        throw Error{
            Code::file_truncated,
            "{} looks like a Source map that was cut short: it has {} of its {} bytes, so copy or download it again.",
            name(), file_.size(), needed};
    }
}

archive::Blob File::stored(Lump lump) const {
    if (entry(lump).size == 0) return {};
    const auto part = lump == Lump::pakfile ? "the pakfile" : fmt::format("lump {}", static_cast<int>(lump));
    return file_.slice(entry(lump).offset, entry(lump).size, fmt::format("{} of {}", part, name()));
}

std::uint64_t File::size_of(Lump lump) const {
    const auto packed = as_packed(stored(lump));
    return packed ? packed->size : entry(lump).size;
}

archive::Blob File::open(Lump lump) const {
    auto blob = stored(lump);
    const auto packed = as_packed(blob);
    return packed ? archive::Blob{unpack(*packed, stop_), blob.name()} : blob;
}

std::optional<GameLump> File::read_game_lump(std::string_view id) const {
    const auto directory = read(Lump::game);
    if (directory.empty()) return std::nullopt;
    const auto what = fmt::format("The {} lump of {}", id, name());
    ByteReader reader{directory, what};
    for (const auto& lump : reader.read_array<GameLumpEntry>(reader.read<std::uint32_t>())) {
        if (std::string(lump.reversed_id.rbegin(), lump.reversed_id.rend()) != id) continue;
        // A packed one records only its unpacked size here.
        const auto rest =
            file_.slice(lump.offset, file_.size() - std::min<std::uint64_t>(lump.offset, file_.size()), what);
        const auto packed = as_packed(rest);
        return GameLump{lump.version, packed ? unpack(*packed, stop_) : rest.read(0, lump.size)};
    }
    return std::nullopt;
}

void File::require_whole_records(Lump lump, std::size_t size, std::size_t record_size) const {
    if (size % record_size == 0) return;
    throw Error{
        Code::file_damaged,
        "{} is damaged, or is from a game with a map format of its own: lump {} has {} bytes, in records of {}.",
        name(),
        static_cast<int>(lump),
        size,
        record_size};
}

}  // namespace dh::source::bsp
