#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/base/bytes.hpp"
#include "core/image/bitmap.hpp"
#include "core/voxels/grid.hpp"
#include "platforms/minecraft/blocks.hpp"
#include "protocol/options/convert.hpp"

namespace dh::minecraft {

struct BlockState {
    /// With its namespace.
    std::string name = "minecraft:air";
    std::map<std::string, std::string> properties;
    OldId old;
    /// sRGB.
    std::uint32_t color = 0;

    /// `minecraft:oak_slab[type=top]`
    [[nodiscard]] std::string text() const;
};

/// Java Edition 1.16.5, and 1.21 for blocks that the user named and we do not know.
constexpr int usual_data_version = 2586;
constexpr int newer_data_version = 3953;

struct Schematic {
    /// Of places in the palette, whose first is air.
    voxels::Grid cells;
    std::vector<BlockState> palette;
    /// For each of the palette.
    std::vector<std::uint64_t> counts;
    /// The cell that is pasted where the player stands.
    std::optional<voxels::Index3> origin;
    int data_version = usual_data_version;
};

/// What the formats' lengths can count.
constexpr double most_cells = INT32_MAX;
constexpr double longest_side = INT16_MAX;

[[nodiscard]] std::string_view ending_of(protocol::SchematicFormat format);
[[nodiscard]] Buffer write_schematic(const Schematic& schematic, protocol::SchematicFormat format,
                                     const std::string& name, const std::stop_token& stop);

/// From above and the south: as it stands, and beside that without its roofs.
[[nodiscard]] image::Bitmap draw_preview(const Schematic& schematic);

}  // namespace dh::minecraft
