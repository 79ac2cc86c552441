#pragma once

#include "platforms/minecraft/schematic.hpp"

/// Between today's block states and the numbers of before 1.13.
namespace dh::minecraft {

/// `numbers` has an id above four bits of data. Fences, stairs and doors get the states that their neighbours give
/// them. `names` has those of modded ids.
[[nodiscard]] Schematic from_old_ids(const voxels::Grid& numbers, const std::map<int, std::string>& names,
                                     const std::stop_token& stop);

/// An id of 0 if it had none.
[[nodiscard]] OldId old_id_of(const BlockState& state);

/// Gives each state an old id, if need be that of the nearest block there was. Says how many of which were replaced.
std::map<std::string, std::uint64_t> give_old_ids(Schematic& schematic);

}  // namespace dh::minecraft
