#pragma once

#include "core/archive/blob.hpp"
#include "core/image/bitmap.hpp"
#include "core/voxels/build.hpp"
#include "platforms/minecraft/block_state.hpp"
#include "protocol/options/convert.hpp"

namespace dh::minecraft {

/// Java Edition 1.16.5.
constexpr int usual_data_version = 2586;

/// What a chest holds, what a sign says, and the like.
struct BlockEntity {
    voxels::Index3 cell{0};
    std::string id;
    /// The other entries of its compound, as NBT.
    std::string fields;
};

struct Schematic {
    /// Of places in the palette, whose first is air.
    voxels::Grid cells;
    /// With old ids, several can have the same text.
    std::vector<BlockState> palette;
    /// For each of the palette.
    std::vector<std::uint64_t> counts;
    /// The cell that is pasted where the player stands.
    std::optional<voxels::Index3> origin;
    int data_version = usual_data_version;
    std::vector<BlockEntity> block_entities;
    /// Whether it was read from the ids of before 1.13.
    bool is_old = false;

    void count_cells();
    /// Those that are not air.
    [[nodiscard]] std::uint64_t blocks() const;
};

/// What the formats' lengths can count.
constexpr double most_cells = INT32_MAX;
constexpr double longest_side = INT16_MAX;

/// Gives each state one place, the first to air.
class PaletteMaker {
public:
    std::uint32_t place_of(const BlockState& state);
    [[nodiscard]] std::vector<BlockState> palette() && { return std::move(states_); }

private:
    std::vector<BlockState> states_{{}};
    std::map<std::tuple<std::string, int, int>, std::uint32_t> places_{{{BlockState{}.text(), 0, 0}, 0}};
};

struct Placed {
    Schematic schematic;
    voxels::Index3 corner{0};
};

/// What the pieces have within `box`. Where two have a block, the later wins.
[[nodiscard]] Schematic composed(std::span<const Placed> pieces, const voxels::Cuboid& box,
                                 const std::stop_token& stop);

/// Throws for a size that no schematic has. `name` is for that.
[[nodiscard]] voxels::Index3 checked_size(glm::dvec3 size, std::string_view name);

/// MCEdit's format needs a palette with old ids.
[[nodiscard]] Buffer write_schematic(const Schematic& schematic, protocol::ConvertFormat format,
                                     const std::string& name, const std::stop_token& stop);

/// From above and the south: as it stands, and beside that without its roofs.
[[nodiscard]] image::Bitmap draw_preview(const Schematic& schematic);

}  // namespace dh::minecraft
