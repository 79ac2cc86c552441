#include "core/archive/decompress.hpp"
#include "core/geometry/triangulate.hpp"
#include "core/level/partition.hpp"
#include "platforms/levels/lumps.hpp"

namespace dh::levels {

namespace {

constexpr std::array<std::size_t, 8> collision_strides{12, 16, 8, 8, 20, 12, 24, 16};
/// Its units are ten feet, and the solids' arithmetic is made for inches.
constexpr float inches = 128;

/// A structure BSP's collision, from a cache or from a tag, which is big-endian.
struct Collision {
    /// Nodes, planes, three that are not needed, surfaces, edges and vertices.
    std::array<Table, 8> tables;
    std::vector<level::MaterialId> materials;
    bool is_big_endian = false;

    [[nodiscard]] std::int32_t word(std::size_t table, std::int64_t record, std::size_t place) const {
        const auto value = tables[table].at<std::uint32_t>(record, 4 * place);
        return static_cast<std::int32_t>(is_big_endian ? std::byteswap(value) : value);
    }

    [[nodiscard]] Vec4 floats(std::size_t table, std::int64_t record) const {
        return std::bit_cast<Vec4>(
            std::array{word(table, record, 0), word(table, record, 1), word(table, record, 2), word(table, record, 3)});
    }

    [[nodiscard]] level::Polygon corners_of(std::int64_t surface) const {
        level::Polygon corners;
        const auto first = word(5, surface, 1);
        for (auto edge = first; corners.size() < 64 && (corners.empty() || edge != first);) {
            const std::size_t side = word(6, edge, 4) == surface ? 0 : 1;
            corners.push_back(Vec3{floats(7, word(6, edge, side))} * inches);
            edge = word(6, edge, 2 + side);
        }
        const auto plane = word(5, surface, 0);
        if ((glm::dot(geometry::area_normal(corners), Vec3{floats(1, plane & INT32_MAX)}) < 0) != (plane < 0))
            std::ranges::reverse(corners);
        return corners;
    }

    void add_to(Reading& reading) const {
        auto& made = reading.level;
        made.rock = level::Rock{.pad = std::nullopt};
        made.usual_scale = 0.4;
        made.units = inches;
        Box bounds;
        for (const auto surface : numbers_from(0, std::ssize(tables[5]))) {
            const auto last = word(5, surface, 2);
            const auto material = static_cast<std::int16_t>(is_big_endian ? last : last >> 16);
            const auto open = reading.wanted.sky ? level::Level::rock_material : reading.texture("sky");
            made.surfaces.push_back({corners_of(surface),
                                     material < 0 ? open : checked_at(materials, material, "material"),
                                     level::Surface::Role::barrier});
            bounds.add(Box::around(made.surfaces.back().corners));
        }
        reading.note("{}, {}", counted(tables[0].size(), "node"), counted(tables[5].size(), "collision surface"));
        if (made.surfaces.empty()) return;
        const auto split_of = [&](std::int32_t node) {
            return level::Split{floats(1, word(0, node, 0) & INT32_MAX) * Vec4{1, 1, 1, inches}, word(0, node, 2),
                                word(0, node, 1)};
        };
        const auto carve = [&](std::int32_t leaf, level::Solid solid) {
            solid.is_carved = true;
            if (leaf != -1) made.solids.push_back(std::move(solid));
        };
        level::for_each_leaf(bounds, 0, split_of, carve, reading.progress.stop());
    }
};

level::MaterialId shader_material(Reading& reading, std::string_view path, std::size_t type) {
    constexpr std::array made_of{"", "sand", "stone", "snow", "wood", "metal", "metal", "metal", "", "glass"};
    const auto name = forward_slashes(lower(path));
    return reading.level.material(name,
                                  [&] { return level::Material{.hint = type < made_of.size() ? made_of[type] : ""}; });
}

/// Each array is followed by what its elements name.
void read_halo_tag(Reading& reading, Bytes bytes) {
    reading.kind = "Halo BSP tag";
    ByteReader reader{bytes, reading.file.name()};
    const Table head{reader.seek(64).take(648), 4, "field"};
    const auto number = [](const Table& table, std::size_t offset) {
        return std::uint64_t{std::byteswap(table.at<std::uint32_t>(static_cast<std::int64_t>(offset / 4)))};
    };
    const auto path = [&](std::uint64_t length) {
        return length == 0 ? "" : chars_of(reader.take(length + 1)).substr(0, length);
    };
    path(number(head, 8));
    Collision collision{.is_big_endian = true};
    const Table materials{reader.take(20 * number(head, 0xa4)), 4, "material"};
    for (std::size_t at = 0; at < materials.bytes().size(); at += 20)
        collision.materials.push_back(shader_material(reading, path(number(materials, at + 8)), 0));
    const Table blocks{reader.take(96 * number(head, 0xb0)), 4, "collision"};
    for (std::size_t table = 0; table < collision_strides.size(); ++table)
        collision.tables[table] = {reader.take(number(blocks, 12 * table) * collision_strides[table]),
                                   collision_strides[table], "collision record"};
    collision.add_to(reading);
}

/// A part of a cache as the game would have it in memory.
struct Loaded {
    Bytes bytes;
    std::uint32_t base = 0;

    [[nodiscard]] ByteReader at(std::uint32_t address) const {
        return ByteReader{bytes, "The Halo map"}.seek(address - base);
    }
    [[nodiscard]] std::uint32_t word(std::uint32_t address) const { return at(address).read<std::uint32_t>(); }
    [[nodiscard]] Table block(std::uint32_t address, std::size_t stride) const {
        return word(address) == 0 ? Table{}
                                  : Table{at(word(address + 4)).take(word(address) * stride), stride, "record"};
    }
};

void read_halo_cache(Reading& reading, Buffer bytes) {
    constexpr std::uint32_t header_size = 0x800;
    const Loaded header{bytes};
    const bool is_demo = !chars_of(bytes).starts_with("daeh");
    const auto version = header.word(is_demo ? 0x588 : 4);
    if (!std::ranges::contains(std::array{5U, 6U, 7U, 13U, 609U}, version))
        throw Error{Code::unsupported_version,
                    "{} is a map of a later Halo (version {}). Only Combat Evolved's are read.", reading.file.name(),
                    version};
    reading.kind = "Halo cache";
    const auto offset = header.word(is_demo ? 0x5ec : 0x10);
    const auto size = header.word(is_demo ? 0x2c4 : 0x14);
    if (version == 5) {
        const auto rest =
            archive::decode_zlib(reading.file.slice(header_size, bytes.size() - header_size, reading.file.name()),
                                 header.word(8) - header_size, reading.progress.stop());
        bytes.resize(header_size);
        bytes.append(rest);
    }
    const Loaded file{bytes};
    const Loaded tags{file.at(offset).take(size), file.word(offset) - (version == 5 ? 0x24 : 0x28)};
    const auto entry_of = [&](std::uint32_t id) { return tags.word(tags.base) + 32 * (id & 0xffff); };
    const auto path_of = [&](std::uint32_t id) {
        return id == UINT32_MAX ? "" : tags.at(tags.word(entry_of(id) + 0x10)).read_c_string();
    };
    const auto scenario = tags.word(entry_of(tags.word(tags.base + 4)) + 0x14);
    reading.note("tags at {:#x}, loaded at {:#x}; the scenario at {:#x}", offset, tags.base, scenario);

    const auto references = tags.block(scenario + 0x5a4, 32);
    std::vector<std::string> names;
    for (const auto index : numbers_from(0, std::ssize(references))) {
        const auto path = path_of(references.at<std::uint32_t>(index, 28));
        names.emplace_back(path.substr(path.rfind('\\') + 1));
    }
    const auto chosen = reading.choose(std::move(names), reading.pick_number);
    if (!chosen) return;
    if (const auto starts = tags.block(scenario + 0x354, 52); starts.size() > 0)
        reading.level.start = starts.at<Vec3>(0) * inches;
    const auto [start, length, address] =
        references.at<std::array<std::uint32_t, 3>>(static_cast<std::int64_t>(*chosen));
    const Loaded bsp{file.at(start).take(length), address};
    const auto structure = bsp.word(address);
    Collision collision;
    const auto materials = bsp.block(structure + 0xa4, 20);
    for (const auto index : numbers_from(0, std::ssize(materials)))
        collision.materials.push_back(shader_material(reading, path_of(materials.at<std::uint32_t>(index, 12)),
                                                      materials.at<std::uint16_t>(index, 18)));
    for (std::uint32_t table = 0; table < collision_strides.size(); ++table)
        collision.tables[table] = bsp.block(bsp.word(structure + 0xb4) + 12 * table, collision_strides[table]);
    collision.add_to(reading);
}

}  // namespace

void read_halo(Reading& reading) {
    auto bytes = reading.file.read_all();
    bytes.size() > 0x3c && chars_of(bytes).substr(0x3c, 4) == "blam" ? read_halo_tag(reading, bytes)
                                                                     : read_halo_cache(reading, std::move(bytes));
}

}  // namespace dh::levels
