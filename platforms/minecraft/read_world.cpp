
#include <ranges>

#include "core/archive/decompress.hpp"
#include "core/base/byte_reader.hpp"
#include "core/base/parallel.hpp"
#include "core/os/file.hpp"
#include "platforms/minecraft/read_schematic.hpp"

namespace dh::minecraft {

namespace {

using voxels::Cuboid;
using voxels::Index3;

constexpr std::uint64_t largest_chunk = 256 << 20;

/// In the blocks that lz4-java frames.
Buffer decode_lz4_blocks(const archive::Blob& packed) {
    const auto bytes = packed.read_all();
    Buffer plain;
    for (ByteReader reader{bytes, packed.name()}; reader.remaining() > 0;) {
        const bool is_stored = reader.skip(8).read<std::uint8_t>() >> 4 == 1;
        const auto [packed_size, size, checksum] = reader.read<std::array<std::uint32_t, 3>>();
        const auto block = reader.take(packed_size);
        archive::require_unpackable(packed.name(), packed.size(), plain.size() + size, largest_chunk);
        plain.append(is_stored ? Buffer{block} : archive::decode_lz4(block, size, packed.name()));
    }
    return plain;
}

/// Empty for one that was never made.
Buffer chunk_bytes(const Path& folder, int x, int z, const std::stop_token& stop) {
    constexpr std::uint64_t sector = 4096;
    const auto name = fmt::format("r.{}.{}.mca", x >> 5, z >> 5);
    if (!os::is_file(folder / name)) return {};
    const auto region = archive::Blob::of_file(folder / name, name);
    const auto start =
        region.size() == 0 ? 0 : sector * from_big_endian(region.read(4ULL * ((z & 31) * 32 + (x & 31)), 3));
    if (start == 0) return {};
    const auto method = from_big_endian(region.read(start + 4, 1));
    const auto title = fmt::format("Chunk {}, {} of {}", x, z, name);
    const auto packed = method >= 128 ? archive::Blob::of_file(folder / fmt::format("c.{}.{}.mcc", x, z), title)
                                      : region.slice(start + 5, from_big_endian(region.read(start, 4)) - 1, title);
    if (method % 128 > 4) throw Error{Code::unsupported_version, "{} is packed in a way of its server's own.", title};
    return method % 128 == 3   ? packed.read_all()
           : method % 128 == 4 ? decode_lz4_blocks(packed)
                               : archive::decode_gzip(packed, largest_chunk, stop);
}

std::vector<Placed> sections_of(Bytes bytes, int x, int z, const Cuboid& box, const std::stop_token& stop) {
    const auto name = fmt::format("Chunk {}, {}", x, z);
    const auto root = Nbt::root_of(bytes, name);
    const auto version = static_cast<int>(root["DataVersion"].number());
    if (version < 1451)
        throw Error{Code::unsupported_version,
                    "{} is from before Minecraft 1.13. Open the world in a newer game first.", name};
    // Before 1.18.
    const auto level = root["Level"];
    std::vector<Placed> sections;
    for (const auto& section : (level ? level["Sections"] : root["sections"]).items()) {
        const auto y = 16 * static_cast<int>(static_cast<std::int16_t>(section["Y"].number()));
        const auto palette = level ? section["Palette"] : section["block_states"]["palette"];
        if (!palette || y >= box.upper.y || y + 16 <= box.lower.y) continue;
        const auto words = (level ? section["BlockStates"] : section["block_states"]["data"]).array();
        auto blocks = unpacked(palette, words, Index3{16}, 4,
                               version < 2529 ? Packing::across_words : Packing::within_words, name, stop);
        blocks.data_version = version;
        if (blocks.palette.size() > 1) sections.push_back({std::move(blocks), {16 * x, y, 16 * z}});
    }
    for (const auto& one : (level ? level["TileEntities"] : root["block_entities"]).items()) {
        if (!sections.empty())
            sections[0].schematic.block_entities.push_back(block_entity_of(one, vector_of(one) - sections[0].corner));
    }
    return sections;
}

std::optional<Cuboid> box_of_region(const Path& path) {
    const auto name = lower(to_text(path.filename()));
    const auto parts = split(name, ".");
    if (parts.size() != 4 || parts[3] != "mca") return std::nullopt;
    const auto start = [&](std::size_t at) {
        return 512 * static_cast<int>(std::clamp(leading_number(parts[at]).value_or(0), -1e5, 1e5));
    };
    return Cuboid{{start(1), -2048, start(2)}, {start(1) + 512, 2048, start(2) + 512}};
}

}  // namespace

std::optional<Path> regions_of(const Path& path) {
    if (box_of_region(path)) return path.parent_path();
    auto world = lower(to_text(path.filename())) == "level.dat" ? path.parent_path() : path;
    if (!os::is_folder(world)) return std::nullopt;
    for (const auto* place : {"region", "dimensions/minecraft/overworld/region"}) {
        if (auto found = os::find_ignoring_case(world, place)) return found;
    }
    const auto is_region = [](const os::FolderEntry& entry) { return entry.name.ends_with(".mca"); };
    if (std::ranges::any_of(os::list_folder(world), is_region)) return world;
    throw Error{Code::wrong_format, "{} is no world of Minecraft's Java Edition: it has no region files.",
                to_text(world.filename())};
}

ReadSchematic read_world(const Path& path, std::optional<Cuboid> box, const std::stop_token& stop) {
    const auto name = to_text(path.filename());
    const bool is_whole_file = !box;
    if (is_whole_file) box = box_of_region(path);
    if (!box)
        throw Error{Code::usage,
                    "{} is a world. Say which part of it with --bounds x1,y1,z1,x2,y2,z2, as the game's F3 shows them.",
                    name};
    const auto size = checked_size(box->size(), name);
    const auto first = box->lower >> 4;
    const auto count = ((box->lower + size - 1) >> 4) - first + 1;
    const auto folder = regions_of(path).value_or(path);
    std::vector<std::vector<Placed>> chunks(std::size_t{1} * count.x * count.z);
    parallel_for(chunks.size(), [&](std::size_t number) {
        const int x = first.x + static_cast<int>(number) % count.x;
        const int z = first.z + static_cast<int>(number) / count.x;
        if (const auto bytes = chunk_bytes(folder, x, z, stop); !bytes.empty())
            chunks[number] = sections_of(bytes, x, z, *box, stop);
    });
    std::vector<Placed> sections;
    for (auto& chunk : chunks) sections.append_range(std::views::as_rvalue(chunk));
    if (is_whole_file)
        box =
            Cuboid{sections.empty() ? first : sections[0].corner, (sections.empty() ? first : sections[0].corner) + 16};
    for (const auto& section : sections) {
        if (is_whole_file)
            box = Cuboid{glm::min(box->lower, section.corner), glm::max(box->upper, section.corner + 16)};
    }
    return {{composed(sections, *box, stop), box->lower}, "Minecraft world"};
}

}  // namespace dh::minecraft
