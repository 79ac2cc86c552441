#pragma once

#include "core/base/text.hpp"
#include "platforms/minecraft/nbt.hpp"
#include "platforms/minecraft/schematic.hpp"

namespace dh::minecraft {

struct ReadSchematic {
    Placed blocks;
    /// Its format.
    std::string kind;
    /// Mobs, item frames and the like, which are not kept.
    std::uint64_t entities = 0;
};

/// Whether a file starts as NBT does, packed or not.
[[nodiscard]] bool looks_like_nbt(const archive::Blob& file);
[[nodiscard]] ReadSchematic read_schematic(const archive::Blob& file, const std::stop_token& stop);

/// The folder of a world's region files, given the world, its level.dat, that folder or one of those files.
[[nodiscard]] std::optional<Path> regions_of(const Path& path);
/// `box` is in the world's coordinates. Without one, `path` must be a region file, which is then read whole.
[[nodiscard]] ReadSchematic read_world(const Path& path, std::optional<voxels::Cuboid> box,
                                       const std::stop_token& stop);

/// What those two share.
[[nodiscard]] BlockEntity block_entity_of(const Nbt& compound, voxels::Index3 cell);
[[nodiscard]] voxels::Index3 vector_of(const Nbt& value);
enum class Packing : bool { within_words, across_words };
[[nodiscard]] Schematic unpacked(const Nbt& palette, Bytes words, voxels::Index3 size, int least_bits, Packing packing,
                                 std::string_view name, const std::stop_token& stop);

}  // namespace dh::minecraft
