#include "platforms/minecraft/read_schematic.hpp"

#include <bit>
#include <bitset>
#include <cstring>

#include "core/archive/decompress.hpp"
#include "core/base/error.hpp"
#include "platforms/minecraft/nbt_writer.hpp"
#include "platforms/minecraft/old_ids.hpp"

namespace dh::minecraft {

namespace {

using voxels::Grid;
using voxels::Index3;
using voxels::Slice;

/// Far enough for any world, and near enough to add to.
int coordinate_of(const Nbt& value) {
    return static_cast<int>(std::clamp<std::int64_t>(value.number(), -100'000'000, 100'000'000));
}

Index3 axes_of(const Nbt& compound, const std::string& prefix) {
    return {coordinate_of(compound[prefix + 'X']), coordinate_of(compound[prefix + 'Y']),
            coordinate_of(compound[prefix + 'Z'])};
}

std::uint64_t row_start(Index3 size, int y, int z) {
    return (std::uint64_t{1} * y * size.z + z) * size.x;
}

/// How many bytes from the first are the same as it.
int run_length(Bytes bytes) {
    const std::uint64_t same = 0x0101010101010101ULL * bytes[0];
    std::size_t length = 0;
    for (std::uint64_t word = 0; length + 8 <= bytes.size(); length += 8) {
        std::memcpy(&word, &bytes[length], 8);
        if (word != same) return static_cast<int>(length) + std::countr_zero(word ^ same) / 8;
    }
    while (length < bytes.size() && bytes[length] == bytes[0]) ++length;
    return static_cast<int>(length);
}

/// The places of a list of states.
std::vector<std::uint32_t> add_states(PaletteMaker& palette, const Nbt& list, std::string_view file) {
    std::vector<std::uint32_t> places;
    for (const auto& item : list.items()) {
        // From 26.3 the keys are shorter, and a block in its usual state is only a name.
        const auto name = std::max({item["Name"].text(), item["id"].text(), item[""].text(), item.text()});
        if (name.empty()) throw Error{Code::unsupported_version, "{} has a palette of a form that is not known.", file};
        auto state = BlockState::of(name);
        for (const auto& [key, value] : item[item["id"] ? "properties" : "Properties"].entries())
            state.properties.emplace(key, value.text());
        places.push_back(palette.place_of(state));
    }
    return places;
}

[[noreturn]] void throw_unlisted(std::string_view name, std::uint64_t index) {
    throw Error{Code::file_damaged, "{} is damaged: its palette has no block {}.", name, index};
}

[[noreturn]] void throw_miscounted(std::string_view name, Index3 size) {
    throw Error{Code::file_damaged,
                "{} is damaged: its blocks do not make up {} x {} x {} cells.",
                name,
                size.x,
                size.y,
                size.z};
}

/// The ids' further four bits. WorldEdit gives an even cell the low half of a byte and MCEdit the high one, and the
/// wrong reading makes up many ids.
Buffer high_bits(Bytes blocks, Bytes added) {
    if (added.empty() || (added.size() == blocks.size() && blocks.size() > 2)) return Buffer{added};
    const auto bits_at = [&](std::size_t cell, std::size_t order) {
        return cell / 2 < added.size() ? added[cell / 2] >> (4 * ((cell + order) % 2)) & 15 : 0;
    };
    std::array<std::bitset<4096>, 2> ids;
    for (std::size_t cell = 0; cell < blocks.size(); ++cell) {
        for (const std::size_t order : {0, 1}) ids[order].set(bits_at(cell, order) << 8 | blocks[cell]);
    }
    const std::size_t order = ids[1].count() < ids[0].count() ? 1 : 0;
    Buffer bits{blocks.size()};
    for (std::size_t cell = 0; cell < blocks.size(); ++cell)
        bits.data()[cell] = static_cast<std::uint8_t>(bits_at(cell, order));
    return bits;
}

class SchematicReader {
public:
    SchematicReader(std::string_view name, const std::stop_token& stop) : name_(name), stop_(stop) {}

    ReadSchematic read(const Nbt& file) && {
        const auto root = file["Schematic"] ? file["Schematic"] : file;
        entities_ = root["Entities"].items().size() + root["entities"].items().size();
        auto schematic = root["Regions"]                      ? read_litematic(root)
                         : root["Blocks"].tag() == Tag::bytes ? read_mcedit(root)
                         : root["Width"]                      ? read_sponge(root)
                                                              : read_structure(root);
        for (const auto* key : {"DataVersion", "MinecraftDataVersion"}) {
            if (root[key] && !schematic.is_old) schematic.data_version = coordinate_of(root[key]);
        }
        std::erase_if(schematic.block_entities,
                      [&](const BlockEntity& one) { return schematic.cells.at(one.cell) == 0; });
        return {{std::move(schematic)}, kind_, entities_};
    }

private:
    [[nodiscard]] Index3 size_of(const Nbt& root) const {
        const auto side = [&](const char* key) { return static_cast<std::uint16_t>(root[key].number()); };
        return checked_size({side("Width"), side("Height"), side("Length")}, name_);
    }

    Schematic read_mcedit(const Nbt& root) {
        kind_ = "MCEdit schematic";
        if (is_one_of(root["Materials"].text(), {"Classic", "Pocket"}))
            throw Error{Code::unsupported_version, "{} has the blocks of Minecraft {}. Only Java Edition's are read.",
                        name_, root["Materials"].text()};
        const auto size = size_of(root);
        const auto blocks = root["Blocks"].array();
        const auto data = root["Data"].array();
        if (blocks.size() != row_start(size, size.y, 0) || data.size() != blocks.size()) throw_miscounted(name_, size);
        const auto high = high_bits(blocks, (root["AddBlocks"] ? root["AddBlocks"] : root["Add"]).array());
        const auto fill = [&](int y, int z, Slice& slice) {
            for (int x = 0; x < size.x;) {
                const auto at = row_start(size, y, z) + x;
                int length = run_length(data.subspan(at, run_length(blocks.subspan(at, size.x - x))));
                if (!high.empty()) length = run_length(Bytes{high}.subspan(at, length));
                slice.add(x += length,
                          (high.empty() ? 0 : high.data()[at] & 15) << 12 | blocks[at] << 4 | (data[at] & 15));
            }
        };
        std::map<int, std::string> names;
        for (const auto& [name, id] : root["SchematicaMapping"].entries()) names[coordinate_of(id)] = name;
        auto schematic = from_old_ids(Grid::by_rows(size, fill, stop_), names, stop_);
        if (root["WEOffsetX"]) schematic.origin = -axes_of(root, "WEOffset");
        for (const auto& one : root["TileEntities"].items())
            schematic.block_entities.push_back(block_entity_of(one, vector_of(one)));
        return schematic;
    }

    /// Where each row starts among the varints, and where the last ends.
    [[nodiscard]] std::vector<std::uint32_t> varint_rows(Bytes data, Index3 size) const {
        const auto cells = row_start(size, size.y, 0);
        if (data.size() < cells || data.back() >= 128) throw_miscounted(name_, size);
        std::vector<std::uint32_t> starts{0};
        for (std::uint64_t at = 0; starts.size() <= cells / size.x; starts.push_back(static_cast<std::uint32_t>(at))) {
            for (std::uint64_t left = size.x; left > 0;) {
                if (left > data.size() - at) throw_miscounted(name_, size);
                const auto taken = data.subspan(std::exchange(at, at + left), left);
                left = std::ranges::count_if(taken, [](std::uint8_t byte) { return byte >= 128; });
            }
        }
        if (starts.back() != data.size()) throw_miscounted(name_, size);
        return starts;
    }

    static std::vector<BlockEntity> sponge_entities(const Nbt& blocks, std::int64_t version) {
        std::vector<BlockEntity> entities;
        for (const auto& one : blocks[blocks["TileEntities"] ? "TileEntities" : "BlockEntities"].items()) {
            auto& entity = entities.emplace_back(
                block_entity_of(version == 3 ? one["Data"] : one, vector_of(one["Pos"] ? one["Pos"] : one)));
            if (one["Id"]) entity.id = one["Id"].text();
        }
        return entities;
    }

    Schematic read_sponge(const Nbt& root) {
        const auto version = root["Version"] ? root["Version"].number() : 1;
        if (version > 3)
            throw Error{Code::unsupported_version, "{} is a Sponge schematic of version {}; 1 to 3 are read.", name_,
                        version};
        kind_ = fmt::format("Sponge schematic, version {}", version);
        const auto size = size_of(root);
        const auto blocks = root["Blocks"] ? root["Blocks"] : root;
        const auto data = blocks[root["Blocks"] ? "Data" : "BlockData"].array();
        const auto starts = varint_rows(data, size);
        PaletteMaker palette;
        constexpr std::uint32_t unlisted = UINT32_MAX;
        std::vector<std::uint32_t> places;
        for (const auto& [text, value] : blocks["Palette"].entries()) {
            const auto index = static_cast<std::uint64_t>(value.number());
            if (index >= 1 << 21) throw_unlisted(name_, index);
            places.resize(std::max<std::size_t>(places.size(), index + 1), unlisted);
            places[index] = palette.place_of(BlockState::of(text));
        }
        const auto fill = [&](int y, int z, Slice& slice) {
            auto at = starts[y * size.z + z];
            for (int x = 0; x < size.x;) {
                const int length = data[at] < 128 ? run_length(data.subspan(at, size.x - x)) : 1;
                std::uint64_t index = 0;
                int shift = 0;
                for (; data[at] >= 128; shift = std::min(shift + 7, 35)) index |= (data[at++] & 127ULL) << shift;
                index |= std::uint64_t{data[at]} << shift;
                if (index >= places.size() || places[index] == unlisted) throw_unlisted(name_, index);
                slice.add(x += length, places[index]);
                at += length;
            }
        };
        Schematic schematic{Grid::by_rows(size, fill, stop_), std::move(palette).palette()};
        schematic.count_cells();
        // Version 1 came with 1.13, and does not say so.
        schematic.data_version = 1631;
        if (version == 3 || root["Metadata"]["WEOffsetX"])
            schematic.origin = -(version == 3 ? vector_of(root["Offset"]) : axes_of(root["Metadata"], "WEOffset"));
        schematic.block_entities = sponge_entities(blocks, version);
        return schematic;
    }

    Schematic read_litematic(const Nbt& root) {
        const auto version = root["Version"].number();
        kind_ = fmt::format("Litematica, version {}", version);
        if (version < 5 && root["MinecraftDataVersion"].number() < 1451)
            throw Error{Code::unsupported_version,
                        "{} is from before Minecraft 1.13. Open and save it in a newer Litematica.", name_};
        std::vector<Placed> regions;
        voxels::Cuboid box{Index3{INT32_MAX}, Index3{INT32_MIN}};
        for (const auto& [title, region] : root["Regions"].entries()) {
            const auto size = vector_of(region["Size"]);
            const auto corner = vector_of(region["Position"]) + glm::min(size + 1, 0);
            auto part = unpacked(region["BlockStatePalette"], region["BlockStates"].array(),
                                 checked_size(glm::abs(size), name_), 2, Packing::across_words, name_, stop_);
            for (const auto& one : region["TileEntities"].items())
                part.block_entities.push_back(block_entity_of(one, vector_of(one)));
            entities_ += region["Entities"].items().size();
            regions.push_back({std::move(part), corner});
            box = {glm::min(box.lower, corner), glm::max(box.upper, corner + glm::abs(size))};
        }
        if (regions.empty()) throw Error{Code::wrong_format, "{} is empty: it has no region.", name_};
        box.upper = box.lower + checked_size(box.size(), name_);
        auto schematic = regions.size() == 1 ? std::move(regions[0].schematic) : composed(regions, box, stop_);
        schematic.count_cells();
        schematic.origin = -box.lower;
        return schematic;
    }

    Schematic read_structure(const Nbt& root) {
        kind_ = "Minecraft structure";
        if (!root["size"] || !root["blocks"])
            throw Error{Code::wrong_format, "{} is NBT, but no schematic or structure of Java Edition.", name_};
        if (root["DataVersion"].number() < 1451)
            throw Error{Code::unsupported_version,
                        "{} is from before Minecraft 1.13. Load and save it in a newer game.", name_};
        const auto size = checked_size(vector_of(root["size"]), name_);
        PaletteMaker palette;
        const auto variants = root["palettes"].items();
        const auto places = add_states(palette, variants.empty() ? root["palette"] : variants[0], name_);
        std::vector<std::pair<std::uint64_t, std::uint32_t>> listed;
        std::vector<BlockEntity> entities;
        for (const auto& block : root["blocks"].items()) {
            const auto cell = vector_of(block["pos"]);
            const auto index = static_cast<std::uint64_t>(block["state"].number());
            if (!voxels::Cuboid{.upper = size}.holds(cell)) throw_miscounted(name_, size);
            if (index >= places.size()) throw_unlisted(name_, index);
            listed.emplace_back(row_start(size, cell.y, cell.z) + cell.x, places[index]);
            if (block["nbt"]) entities.push_back(block_entity_of(block["nbt"], cell));
        }
        std::ranges::sort(listed);
        const auto fill = [&](int y, int z, Slice& slice) {
            const auto start = row_start(size, y, z);
            int x = 0;
            for (auto one = std::ranges::lower_bound(listed, std::pair{start, 0U});
                 one != listed.end() && one->first < start + size.x; ++one) {
                const auto own = static_cast<int>(one->first - start);
                if (own > x) slice.add(own, 0);
                if (own >= x) slice.add(x = own + 1, one->second);
            }
            if (x < size.x) slice.add(size.x, 0);
        };
        Schematic schematic{Grid::by_rows(size, fill, stop_), std::move(palette).palette()};
        schematic.count_cells();
        schematic.block_entities = std::move(entities);
        return schematic;
    }

    std::string_view name_;
    const std::stop_token& stop_;
    std::string kind_;
    std::uint64_t entities_ = 0;
};

}  // namespace

Index3 vector_of(const Nbt& value) {
    auto parts = value.tag() == Tag::compound ? std::vector{value["x"], value["y"], value["z"]} : value.items();
    parts.resize(3);
    return {coordinate_of(parts[0]), coordinate_of(parts[1]), coordinate_of(parts[2])};
}

BlockEntity block_entity_of(const Nbt& compound, Index3 cell) {
    NbtBytes fields;
    for (const auto& [key, value] : compound.entries()) {
        if (is_one_of(key, {"x", "y", "z", "id", "Id", "Pos", "ContentVersion"})) continue;
        fields.head(value.tag(), key);
        fields.bytes.append(value.payload());
    }
    return {cell, std::string{compound["id"].text()}, std::string{chars_of(fields.bytes)}};
}

Schematic unpacked(const Nbt& palette, Bytes words, Index3 size, int least_bits, Packing packing, std::string_view name,
                   const std::stop_token& stop) {
    PaletteMaker states;
    const auto places = add_states(states, palette, name);
    if (places.empty()) throw_unlisted(name, 0);
    const std::uint64_t bits = std::max(least_bits, std::bit_width(places.size() - 1));
    const auto first_bit = [&, a_word = 64 / bits](std::uint64_t cell) {
        return packing == Packing::across_words ? cell * bits : cell / a_word * 64 + cell % a_word * bits;
    };
    const bool is_uniform = places.size() == 1 && words.empty();
    if (!is_uniform && first_bit(row_start(size, size.y, 0) - 1) + bits > words.size() / 8 * 64)
        throw_miscounted(name, size);
    const auto word_at = [&](std::uint64_t bit) { return from_big_endian(words.subspan(bit / 64 * 8).first<8>()); };
    const auto fill = [&](int y, int z, Slice& slice) {
        if (is_uniform) return slice.add(size.x, places[0]);
        for (int x = 0; x < size.x; ++x) {
            const auto bit = first_bit(row_start(size, y, z) + x);
            auto index = word_at(bit) >> bit % 64;
            if (bit % 64 + bits > 64) index |= word_at(bit + bits) << (64 - bit % 64);
            index &= (1ULL << bits) - 1;
            if (index >= places.size()) throw_unlisted(name, index);
            slice.add(x + 1, places[index]);
        }
    };
    return {Grid::by_rows(size, fill, stop), std::move(states).palette()};
}

bool looks_like_nbt(const archive::Blob& file) {
    using namespace std::string_view_literals;
    return is_one_of(chars_of(file.head(2)), {"\x1f\x8b", "x\x01", "x^", "x\x9c", "x\xda", "\n\0"sv});
}

ReadSchematic read_schematic(const archive::Blob& file, const std::stop_token& stop) {
    constexpr std::uint64_t largest_schematic = 2ULL << 30;
    const auto goes_on = [&](Bytes start) {
        try {
            std::ignore = Nbt::root_of(start, file.name());
            return false;
        } catch (const Error& error) {
            return error.code() == Code::file_truncated;
        }
    };
    const auto bytes = chars_of(file.head(1)) == "\n"
                           ? file.read_all()
                           : archive::decode_sparse_gzip(file, largest_schematic, goes_on, stop);
    return SchematicReader{file.name(), stop}.read(Nbt::root_of(bytes, file.name()));
}

}  // namespace dh::minecraft
