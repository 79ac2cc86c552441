#include <fmt/format.h>
#include <glm/common.hpp>

#include <numbers>

#include "core/voxels/lamps.hpp"
#include "core/voxels/reach.hpp"
#include "core/voxels/spawns.hpp"
#include "platforms/source/vmf/map.hpp"

namespace dh::source::vmf {

namespace {

using protocol::DetailBrushes;
using voxels::Brush;
using voxels::Cuboid;
using voxels::Index3;
using BlockRole = voxels::BlockKind::Role;

constexpr glm::ivec2 player_size{32, 72};

Cuboid around(const Cuboid& one, const Cuboid& other) {
    return {glm::min(one.lower, other.lower), glm::max(one.upper, other.upper)};
}

std::string lamp_color(std::string_view block) {
    const auto mentions = [&](std::string_view word) { return block.contains(word); };
    return mentions("soul") || mentions("sea_") || mentions("beacon") ? "170 225 255"
           : mentions("redstone_") && mentions("torch")               ? "255 70 40"
           : mentions("lava")                                         ? "255 130 50"
                                                                      : "255 214 160";
}

class MapMaker {
public:
    MapMaker(const voxels::Build& build, std::vector<Material> materials, const MaterialTable& table,
             const protocol::ConvertOptions& options)
        : build_(build),
          table_(table),
          options_(options),
          map_{std::move(materials),
               {},
               options.lightmap,
               options.build_scale(),
               build.cells.size() * Index3{1, 0, 1} / 2} {
        // A tower reaches below the origin rather than past the top.
        if (build.cells.size().y * map_.scale > 15'000) map_.centre.y = build.cells.size().y / 2;
    }

    Map make(const voxels::Brushwork& brushes, const voxels::Grid& floor) && {
        require_plain_value(options_.sky_name, "The name of the sky");
        map_.entities.push_back(
            {"worldspawn", {{"mapversion", "1"}, {"skyname", options_.sky_name}, {"maxpropscreenwidth", "-1"}}});
        for (const auto& brush : brushes.fixed) add_brush(brush);
        for (const auto& door : brushes.doors) add_door(door);
        const auto whole = in_units({Index3{0}, build_.cells.size() * voxels::fine});
        if (!options_.no_skybox) add_sky(whole);
        add_point(
            "light_environment", {0, whole.upper.y + 64, 0},
            {{"angles", "0 135 0"}, {"pitch", "-55"}, {"_light", "255 244 222 320"}, {"_ambient", "160 180 210 110"}});
        if (!options_.no_lights) add_lamps();
        add_teams(floor);
        if (is_for_teams()) add_point("info_map_parameters", {0, whole.upper.y + 32, 0}, {{"buying", "0"}});
        return std::move(map_);
    }

private:
    [[nodiscard]] bool is_for_teams() const { return options_.profile != protocol::MaterialProfile::gmod; }

    [[nodiscard]] Index3 in_units(Index3 place) const {
        return glm::floor(glm::dvec3{place - map_.centre * voxels::fine} * (map_.scale / voxels::fine) + 0.5);
    }
    [[nodiscard]] Cuboid in_units(const Cuboid& box) const {
        return {in_units(box.lower), glm::max(in_units(box.upper), in_units(box.lower) + 1)};
    }

    voxels::Look tool(const std::string& key) {
        const auto id = static_cast<std::uint16_t>(map_.materials.size());
        map_.materials.push_back({table_.special(key)});
        return {id, id, id, id, id, id};
    }

    [[nodiscard]] Solid solid_of(const Brush& brush) const {
        // Water has a surface only on top, and is water only while that side says so.
        const int shown = brush.role == BlockRole::water ? 1 << 3
                          : options_.no_nodraw           ? voxels::all_sides
                                                         : brush.shown;
        Solid solid{in_units(brush.box), brush.look};
        for (std::size_t side = 0; side < 6; ++side) {
            if ((shown >> side & 1) == 0 && brush.role != BlockRole::clear) solid.look[side] = nodraw_[side];
        }
        return solid;
    }

    void add_point(std::string kind, Index3 place, std::vector<std::pair<std::string, std::string>> keys) {
        map_.entities.push_back({std::move(kind), std::move(keys), {}, place});
    }

    void add_detail(const Solid& solid) {
        constexpr std::size_t batch = 512;
        if (detail_ == 0 || map_.entities[detail_].solids.size() == batch) {
            detail_ = map_.entities.size();
            map_.entities.push_back({"func_detail"});
        }
        map_.entities[detail_].solids.push_back(solid);
    }

    void add_brush(Brush brush) {
        const auto size = brush.box.size();
        if (brush.role == BlockRole::ladder) {
            // The rungs lie close to the wall, within what is climbed.
            add_detail({in_units(brush.box), ladder_});
            const int axis = size.x < size.z ? 0 : 2;
            brush.box.lower[axis] += 2;
            brush.box.upper[axis] -= 2;
        }
        const bool is_thin =
            std::min({size.x, size.y, size.z}) < options_.detail_min * voxels::fine || brush.role == BlockRole::clear;
        const bool is_detail =
            options_.detail == DetailBrushes::automatic ? is_thin : options_.detail == DetailBrushes::all;
        is_detail&& brush.role != BlockRole::water ? add_detail(solid_of(brush))
                                                   : map_.entities[0].solids.push_back(solid_of(brush));
    }

    void add_door(const voxels::Door& door) {
        constexpr int reverse = 2;
        constexpr int one_way_toggle_on_use = 16 | 32 | 256;
        Entity entity{
            "func_door_rotating",
            {{"spawnflags", std::to_string(one_way_toggle_on_use | (door.hinge.is_clockwise ? reverse : 0))},
             {"distance", "90"},
             {"speed", "240"},
             {"wait", "-1"},
             {"noise1", "doors/door1_move.wav"}},
            {},
            in_units(Index3{door.hinge.place.x, door.leaves[0].box.lower.y + voxels::fine, door.hinge.place.z})};
        for (const auto& leaf : door.leaves) entity.solids.push_back(solid_of(leaf));
        map_.entities.push_back(std::move(entity));
    }

    /// Six brushes that do not overlap.
    void add_shell(Cuboid room, int thickness) {
        for (std::size_t side = 0; side < 6; ++side) {
            const auto step = voxels::toward(side) * thickness;
            const auto wider = around(room, room.moved(step));
            auto wall = wider;
            const auto axis = static_cast<int>(side / 2);
            side % 2 == 0 ? wall.upper[axis] = room.lower[axis] : wall.lower[axis] = room.upper[axis];
            map_.entities[0].solids.push_back({wall, sky_});
            room = wider;
        }
    }

    void add_sky(const Cuboid& whole) {
        const auto margin = static_cast<int>(std::max(128.0, 2 * map_.scale));
        const auto headroom = static_cast<int>(std::max(512.0, 6 * map_.scale));
        add_shell({whole.lower - margin, whole.upper + Index3{margin, headroom, margin}}, 64);
        // The engine draws all that shares a room with this camera again, as the 3D skybox.
        const Index3 camera{0, whole.lower.y - margin - 192, 0};
        add_shell({camera - 64, camera + 64}, 16);
        add_point("sky_camera", camera, {{"scale", "16"}});
    }

    void add_lamps() {
        // Each takes one of the engine's 2,048 entities while the map loads.
        constexpr std::size_t most = 768;
        for (const auto& lamp : voxels::place_lamps(build_, most)) {
            const auto& kind = build_.kinds[lamp.kind];
            // In Minecraft, light loses a level with each block.
            const double reach = kind.light * map_.scale;
            add_point("light", in_units(lamp.place),
                      {{"_light", fmt::format("{} {}", lamp_color(kind.name), 12 * kind.light)},
                       {"_fifty_percent_distance", fmt::format("{:.0f}", reach / 5)},
                       {"_zero_percent_distance", fmt::format("{:.0f}", reach)}});
        }
    }

    void add_teams(const voxels::Grid& floor) {
        const auto teams = voxels::place_teams(build_, floor, options_.spawns, glm::dvec2{player_size} / map_.scale);
        for (std::size_t team = 0; team < 2; ++team) {
            std::optional<Cuboid> zone;
            for (const auto& [place, way] : teams[team]) {
                const auto feet = in_units(place) + Index3{0, 4, 0};
                const auto yaw = std::lround(std::atan2(-way.z, way.x) * 180 / std::numbers::pi + 360) % 360;
                add_point(!is_for_teams() ? "info_player_start"
                          : team == 0     ? "info_player_terrorist"
                                          : "info_player_counterterrorist",
                          feet, {{"angles", fmt::format("0 {} 0", yaw)}});
                const Cuboid near{feet - Index3{96, 32, 96}, feet + 96};
                zone = around(zone.value_or(near), near);
                ++map_.spawns;
            }
            if (zone && is_for_teams())
                map_.entities.push_back(
                    {"func_buyzone", {{"TeamNum", std::to_string(2 + team)}}, {{*zone, tool("_trigger")}}});
        }
    }

    const voxels::Build& build_;
    const MaterialTable& table_;
    const protocol::ConvertOptions& options_;
    Map map_;
    voxels::Look nodraw_ = tool("_nodraw");
    voxels::Look sky_ = tool("_sky");
    voxels::Look ladder_ = tool("_ladder");
    /// The entity that detail is being added to, or 0.
    std::size_t detail_ = 0;
};

}  // namespace

Map make_map(const voxels::Build& build, const voxels::Brushwork& brushes, const voxels::Grid& floor,
             std::vector<Material> materials, const MaterialTable& table, const protocol::ConvertOptions& options) {
    return MapMaker{build, std::move(materials), table, options}.make(brushes, floor);
}

}  // namespace dh::source::vmf
