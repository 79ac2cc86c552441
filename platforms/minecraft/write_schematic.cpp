#include <bit>
#include <numeric>

#include "core/base/error.hpp"
#include "platforms/minecraft/nbt_writer.hpp"
#include "platforms/minecraft/schematic.hpp"

namespace dh::minecraft {

namespace {

using protocol::ConvertFormat;

/// It stays in a core's cache, and is a whole number of 64-bit words at any width.
constexpr std::uint64_t cells_a_piece = 1 << 18;

/// Litematica leaves out what the block implies.
std::string id_of(const BlockEntity& entity, const BlockState& block) {
    if (!entity.id.empty()) return entity.id;
    for (const auto& [ending, id] : {std::pair{"hanging_sign", "hanging_sign"},
                                     {"_sign", "sign"},
                                     {"_bed", "bed"},
                                     {"_banner", "banner"},
                                     {"_head", "skull"},
                                     {"_skull", "skull"},
                                     {"shulker_box", "shulker_box"},
                                     {"command_block", "command_block"},
                                     {"campfire", "campfire"},
                                     {":spawner", "mob_spawner"},
                                     {"bee_nest", "beehive"},
                                     {"moving_piston", "piston"}}) {
        if (block.name.ends_with(ending)) return fmt::format("minecraft:{}", id);
    }
    return block.name;
}

class SchematicWriter {
public:
    SchematicWriter(const Schematic& schematic, const std::stop_token& stop) : schematic_(schematic), nbt_(stop) {
        std::map<std::string, std::uint32_t> by_text;
        for (const auto& state : schematic.palette) {
            const bool is_used = places_.empty() || schematic.counts[places_.size()] > 0;
            if (is_used && by_text.try_emplace(state.text(), states_.size()).second) states_.push_back(&state);
            places_.push_back(is_used ? by_text[state.text()] : 0);
        }
    }

    Buffer write(ConvertFormat format, const std::string& name) && {
        nbt_.open(format == ConvertFormat::mcedit || format == ConvertFormat::sponge ? "Schematic" : "");
        switch (format) {
            case ConvertFormat::mcedit: write_mcedit(); break;
            case ConvertFormat::sponge: write_sponge_2(); break;
            case ConvertFormat::sponge3: write_sponge_3(); break;
            case ConvertFormat::litematic: write_litematic(name); break;
            default: write_structure(); break;
        }
        nbt_.close();
        return std::move(nbt_).finish();
    }

private:
    /// `make(first, count, bytes)` gives each piece of the cells.
    template <class Make>
    void stream_cells(std::size_t row_size, Make make) {
        const auto total = cells_.cells();
        nbt_.stream((total + cells_a_piece - 1) / cells_a_piece, row_size, [&](std::size_t number, NbtBytes& piece) {
            make(number * cells_a_piece, std::min(cells_a_piece, total - number * cells_a_piece), piece);
        });
    }

    /// An array in which each state has the bytes that `code_of(place)` gives.
    template <class CodeOf>
    void write_codes(std::string_view name, CodeOf code_of) {
        std::vector<std::vector<std::uint8_t>> codes;
        std::uint64_t size = 0;
        std::size_t longest = 0;
        for (const auto count : schematic_.counts) {
            size += count * codes.emplace_back(code_of(codes.size())).size();
            longest = std::max(longest, codes.back().size());
        }
        nbt_.array(Tag::bytes, name, size);
        stream_cells(size_.x, [&](std::uint64_t first, std::uint64_t count, NbtBytes& piece) {
            piece.bytes.resize(count * longest);
            auto* at = piece.bytes.data();
            cells_.for_each_run(first, count, [&](std::uint32_t value, std::uint64_t length) {
                const auto& code = codes[value];
                if (code.size() == 1) at = std::fill_n(at, length, code[0]);
                for (; code.size() > 1 && length > 0; --length) at = std::ranges::copy(code, at).out;
            });
            piece.bytes.resize(at - piece.bytes.data());
        });
    }

    void write_size() {
        nbt_.i16("Width", size_.x);
        nbt_.i16("Height", size_.y);
        nbt_.i16("Length", size_.z);
    }

    void write_axes(std::string_view prefix, std::string_view letters, voxels::Index3 vector) {
        for (int axis = 0; axis < 3; ++axis) nbt_.i32(std::string{prefix} + letters[axis], vector[axis]);
    }

    void write_vector(std::string_view name, voxels::Index3 vector) {
        nbt_.open(name);
        write_axes("", "xyz", vector);
        nbt_.close();
    }

    void write_mcedit() {
        write_size();
        nbt_.text("Materials", "Alpha");
        write_axes("WEOffset", "XYZ", offset_);
        write_axes("WEOrigin", "XYZ", voxels::Index3{0});
        write_codes("Blocks", [&](std::size_t place) {
            return std::vector{static_cast<std::uint8_t>(schematic_.palette[place].old.id)};
        });
        write_codes("Data", [&](std::size_t place) { return std::vector{schematic_.palette[place].old.data}; });
        nbt_.list("Entities", Tag::compound, 0);
        write_placed_entities();
        if (std::ranges::any_of(schematic_.palette, [](const BlockState& state) { return state.old.id > 255; }))
            write_modded_ids();
    }

    /// In WorldEdit's order, and with Schematica's table of their names.
    void write_modded_ids() {
        nbt_.array(Tag::bytes, "AddBlocks", (cells_.cells() + 1) / 2);
        stream_cells(size_.x, [&](std::uint64_t first, std::uint64_t count, NbtBytes& piece) {
            std::vector<std::uint8_t> pairs((count + 1) / 2);
            std::uint64_t at = 0;
            cells_.for_each_run(first, count, [&](std::uint32_t value, std::uint64_t length) {
                for (; length > 0; --length, ++at)
                    pairs[at / 2] |= static_cast<std::uint8_t>(schematic_.palette[value].old.id >> 8 << (at % 2 * 4));
            });
            piece.bytes.append(pairs);
        });
        std::map<std::string, int> ids;
        for (const auto& state : schematic_.palette) {
            if (state.old.id > 255 && !state.name.starts_with("unknown:")) ids[state.name] = state.old.id;
        }
        if (ids.empty()) return;
        nbt_.open("SchematicaMapping");
        for (const auto& [name, id] : ids) nbt_.i16(name, id);
        nbt_.close();
    }

    void write_fields(NbtBytes& out, const BlockEntity& entity, std::string_view id_key) const {
        if (!id_key.empty()) out.text(id_key, id_of(entity, schematic_.palette[cells_.at(entity.cell)]));
        out.bytes.append(entity.fields);
        out.close();
    }

    void write_placed_entities() {
        nbt_.list("TileEntities", Tag::compound, schematic_.block_entities.size());
        for (const auto& entity : schematic_.block_entities) {
            write_axes("", "xyz", entity.cell);
            write_fields(nbt_, entity, "id");
        }
    }

    void write_ints(std::string_view name, voxels::Index3 vector) {
        nbt_.array(Tag::ints, name, 3);
        for (int axis = 0; axis < 3; ++axis) nbt_.number(vector[axis]);
    }

    void write_sponge_head(int version, voxels::Index3 offset) {
        nbt_.i32("Version", version);
        nbt_.i32("DataVersion", schematic_.data_version);
        write_size();
        write_ints("Offset", offset);
    }

    void write_sponge_blocks(int version) {
        nbt_.open("Palette");
        for (int place = 0; const auto* state : states_) nbt_.i32(state->text(), place++);
        nbt_.close();
        write_codes(version == 2 ? "BlockData" : "Data", [&](std::size_t value) {
            auto place = places_[value];
            std::vector<std::uint8_t> varint;
            for (; place >= 128; place >>= 7) varint.push_back(static_cast<std::uint8_t>(place | 128));
            varint.push_back(static_cast<std::uint8_t>(place));
            return varint;
        });
        nbt_.list("BlockEntities", Tag::compound, schematic_.block_entities.size());
        for (const auto& entity : schematic_.block_entities) {
            write_ints("Pos", entity.cell);
            nbt_.text("Id", id_of(entity, schematic_.palette[cells_.at(entity.cell)]));
            if (version == 3) nbt_.open("Data");
            write_fields(nbt_, entity, "");
            if (version == 3) nbt_.close();
        }
    }

    void write_sponge_2() {
        write_sponge_head(2, voxels::Index3{0});
        nbt_.open("Metadata");
        write_axes("WEOffset", "XYZ", offset_);
        nbt_.close();
        nbt_.i32("PaletteMax", std::ssize(states_));
        write_sponge_blocks(2);
    }

    void write_sponge_3() {
        nbt_.open("Schematic");
        write_sponge_head(3, offset_);
        nbt_.open("Blocks");
        write_sponge_blocks(3);
        nbt_.close();
        nbt_.close();
    }

    void write_state_list(std::string_view name) {
        nbt_.list(name, Tag::compound, states_.size());
        for (const auto* state : states_) {
            nbt_.text("Name", state->name);
            if (!state->properties.empty()) {
                nbt_.open("Properties");
                for (const auto& [key, value] : state->properties) nbt_.text(key, value);
                nbt_.close();
            }
            nbt_.close();
        }
    }

    /// Its indices run on from one word into the next.
    void write_packed_states() {
        const std::uint64_t bits = std::max(2, std::bit_width(states_.size() - 1));
        nbt_.array(Tag::longs, "BlockStates", (cells_.cells() * bits + 63) / 64);
        stream_cells(std::lcm(size_.x * bits, 64) / 8, [&](std::uint64_t first, std::uint64_t count, NbtBytes& piece) {
            std::vector<std::uint64_t> words((count * bits + 63) / 64 + 1);
            std::uint64_t at = 0;
            cells_.for_each_run(first, count, [&](std::uint32_t place, std::uint64_t length) {
                const std::uint64_t value = places_[place];
                const auto end = at + length * bits;
                for (; value != 0 && at < end; at += bits) {
                    words[at / 64] |= value << at % 64;
                    words[at / 64 + 1] |= value >> 1 >> (63 - at % 64);
                }
                at = end;
            });
            words.pop_back();
            for (auto& word : words) word = std::byteswap(word);
            piece.bytes.append(bytes_of(words));
        });
    }

    void write_litematic(const std::string& name) {
        // Its versions came with Minecraft 1.13, 1.18 and 1.20.5.
        nbt_.i32("Version", schematic_.data_version < 2860 ? 5 : schematic_.data_version < 3837 ? 6 : 7);
        nbt_.i32("MinecraftDataVersion", schematic_.data_version);
        nbt_.open("Metadata");
        nbt_.text("Name", name);
        for (const auto* key : {"Author", "Description"}) nbt_.text(key, "");
        for (const auto* key : {"TimeCreated", "TimeModified"}) {
            nbt_.head(Tag::i64, key);
            nbt_.number(std::int64_t{0});
        }
        nbt_.i32("RegionCount", 1);
        nbt_.i32("TotalVolume", static_cast<std::int64_t>(cells_.cells()));
        nbt_.i32("TotalBlocks", static_cast<std::int64_t>(schematic_.blocks()));
        write_vector("EnclosingSize", size_);
        nbt_.close();
        nbt_.open("Regions");
        nbt_.open(name);
        write_vector("Position", offset_);
        write_vector("Size", size_);
        write_state_list("BlockStatePalette");
        for (const auto* key : {"Entities", "PendingBlockTicks", "PendingFluidTicks"}) nbt_.list(key, Tag::compound, 0);
        write_placed_entities();
        write_packed_states();
        nbt_.close();
        nbt_.close();
    }

    /// Air is not listed, and so leaves what was there.
    void write_structure() {
        nbt_.i32("DataVersion", schematic_.data_version);
        nbt_.list("size", Tag::i32, 3);
        for (int axis = 0; axis < 3; ++axis) nbt_.number(size_[axis]);
        write_state_list("palette");
        nbt_.list("entities", Tag::compound, 0);
        nbt_.list("blocks", Tag::compound, cells_.cells() - schematic_.counts[0]);
        std::map<std::uint64_t, const BlockEntity*> entities;
        for (const auto& entity : schematic_.block_entities)
            entities[(std::uint64_t{1} * entity.cell.y * size_.z + entity.cell.z) * size_.x + entity.cell.x] = &entity;
        constexpr std::size_t block_size = 36;
        stream_cells(block_size, [&](std::uint64_t cell, std::uint64_t count, NbtBytes& piece) {
            cells_.for_each_run(cell, count, [&](std::uint32_t value, std::uint64_t length) {
                const auto end = cell + length;
                for (; value != 0 && cell < end; ++cell) {
                    piece.list("pos", Tag::i32, 3);
                    for (const auto part : {cell % size_.x, cell / size_.x / size_.z, cell / size_.x % size_.z})
                        piece.number(static_cast<std::int32_t>(part));
                    piece.i32("state", places_[value]);
                    if (const auto entity = entities.find(cell); entity != entities.end()) {
                        piece.open("nbt");
                        write_fields(piece, *entity->second, "id");
                    }
                    piece.close();
                }
                cell = end;
            });
        });
    }

    const Schematic& schematic_;
    const voxels::Grid& cells_ = schematic_.cells;
    voxels::Index3 size_ = cells_.size();
    voxels::Index3 offset_ = -schematic_.origin.value_or(voxels::Index3{0});
    /// The palette's states that are used, each once, and the place of each of the palette among them.
    std::vector<const BlockState*> states_;
    std::vector<std::uint32_t> places_;
    NbtWriter nbt_;
};

}  // namespace

Buffer write_schematic(const Schematic& schematic, ConvertFormat format, const std::string& name,
                       const std::stop_token& stop) {
    return SchematicWriter{schematic, stop}.write(format, name);
}

}  // namespace dh::minecraft
