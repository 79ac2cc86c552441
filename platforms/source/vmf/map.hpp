#pragma once

#include "core/base/bytes.hpp"
#include "core/voxels/brushes.hpp"
#include "platforms/source/vmf/material_table.hpp"

/// A map that is made of boxes, as Hammer's text.
namespace dh::source::vmf {

struct Material {
    std::string name;
    /// Units to a texel.
    double scale = 0.25;
    /// The whole block that has it most, or empty.
    std::string block;
};

/// In whole units, but on the blocks' axes: X is east, Y is up and Z is south.
struct Solid {
    voxels::Cuboid box;
    voxels::Look look{};
};

struct Entity {
    std::string kind;
    std::vector<std::pair<std::string, std::string>> keys;
    std::vector<Solid> solids;
    /// A brush entity's planes are moved by it.
    std::optional<voxels::Index3> origin;
};

struct Map {
    std::vector<Material> materials;
    /// The first is the world.
    std::vector<Entity> entities;
    int units_a_luxel = 16;
    /// Units to a block, and the corner of a block that lies at the origin.
    double scale = 32;
    voxels::Index3 centre{0};
    std::size_t spawns = 0;
};

/// `floor` is where players start, and `materials` is what the brushes' looks number.
[[nodiscard]] Map make_map(const voxels::Build& build, const voxels::Brushwork& brushes, const voxels::Grid& floor,
                           std::vector<Material> materials, const MaterialTable& table,
                           const protocol::ConvertOptions& options);

struct Limit {
    std::string_view name;
    std::uint64_t count = 0;
    std::uint64_t most = 0;
};

/// Those of the stock VBSP and engine that can be counted without compiling. The first is for brushes.
[[nodiscard]] std::vector<Limit> limits_of(const Map& map);

/// `record` goes into entities that Hammer keeps and the compiler does not see.
[[nodiscard]] Buffer write_vmf(const Map& map, std::string_view record);

/// What a map was made from, as text for its keys.
struct Record {
    /// Of the map, only its materials, solids, scale and centre.
    Map map;
    bool is_mirrored = false;
    Buffer schematic;
};

constexpr std::string_view record_key = "minecraft_blocks_";

[[nodiscard]] std::string encode_record(const Map& map, bool is_mirrored, Bytes schematic);
[[nodiscard]] Record decode_record(std::string_view text);

}  // namespace dh::source::vmf
