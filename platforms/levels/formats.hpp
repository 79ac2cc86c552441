#pragma once

#include "core/level/reading.hpp"

/// The levels of games other than Source's. Each reader only describes its level as solids and surfaces.
namespace dh::levels {

using level::Reading;

/// Quake's in its three widths, and GoldSrc's.
void read_quake_bsp(Reading& reading);
void read_quake2_bsp(Reading& reading);
/// Version 25 of Source's, which is laid out as Quake 2's wide form is.
void read_strata_bsp(Reading& reading);
void read_quake3_bsp(Reading& reading);
void read_call_of_duty_bsp(Reading& reading);
/// Of Radiant, TrenchBroom and their kin.
void read_map_text(Reading& reading);
void read_doom_wad(Reading& reading);
/// A map, or a GRP of maps.
void read_build_map(Reading& reading);
void read_t3d(Reading& reading);
void read_obj(Reading& reading);
void read_roblox(Reading& reading);
/// A cache file, or a loose BSP tag.
void read_halo(Reading& reading);

}  // namespace dh::levels
