#include "platforms/minecraft/build_schematic.hpp"

#include <mutex>
#include <unordered_map>

namespace dh::minecraft {

namespace {

using voxels::Cell;
using voxels::Grid;
using voxels::Index3;

/// The quarters of half a cell have 1 for east and 2 for south.
constexpr int all_quarters = 15;

struct StairsForm {
    const char* facing = nullptr;
    const char* shape = nullptr;
    std::uint8_t old_facing = 0;
};

/// By the quarters of its narrow half. A corner always faces east or west, so that its mirror image does too.
constexpr std::array<StairsForm, 16> stairs_forms{{
    {},
    {"west", "outer_right", 1},
    {"east", "outer_left", 0},
    {"north", "straight", 3},
    {"west", "outer_left", 1},
    {"west", "straight", 1},
    {},
    {"west", "inner_right", 1},
    {"east", "outer_right", 0},
    {},
    {"east", "straight", 0},
    {"east", "inner_left", 0},
    {"south", "straight", 2},
    {"west", "inner_left", 1},
    {"east", "inner_right", 0},
    {},
}};

/// The eighths of the block that comes nearest to these.
std::uint8_t nearest_shape(std::uint8_t solid) {
    const int low = solid & all_quarters;
    const int up = solid >> 4;
    if (up == 0 || low == 0) return up == 0 ? 0x0f : 0xf0;
    const bool is_upside_down = low != up && (low & up) == low;
    const bool is_upright = low != up && ((low & up) == up || (low | up) == all_quarters);
    if (is_upside_down) return stairs_forms[low].facing == nullptr ? 0xff : solid | 0xf0;
    return is_upright && stairs_forms[up].facing != nullptr ? solid | 0x0f : 0xff;
}

BlockState state_of(const Block& block) {
    BlockState state{
        fmt::format("{}{}", !block.name.contains(':') ? "minecraft:" : "", block.name), {}, block.old, block.color};
    if (block.name.ends_with("_leaves")) state.properties["persistent"] = "true";
    return state;
}

BlockState state_of(const Block& block, Cell cell) {
    const bool is_top = (cell.solid & all_quarters) != all_quarters;
    const auto narrow = is_top ? cell.solid & all_quarters : cell.solid >> 4;
    BlockState state{
        fmt::format("minecraft:{}_{}", block.stem, narrow == 0 ? "slab" : "stairs"), {}, block.old_slab, block.color};
    state.properties["waterlogged"] = cell.liquid == Cell::Liquid::water ? "true" : "false";
    state.properties[narrow == 0 ? "type" : "half"] = is_top ? "top" : "bottom";
    state.old.data |= is_top ? 8 : 0;
    if (narrow == 0) return state;
    const auto [facing, shape, old_facing] = stairs_forms[narrow];
    state.properties.insert({{"facing", facing}, {"shape", shape}});
    state.old = {std::uint16_t{block.old_stairs}, static_cast<std::uint8_t>(old_facing | (is_top ? 4 : 0))};
    return state;
}

/// What would fall from, or die in, a place, and what stands in for it there.
std::string_view stand_in_for(std::string_view block, bool is_over_nothing, bool is_covered) {
    if (is_covered && block == "grass_block") return "dirt";
    if (!is_over_nothing) return block;
    return block == "sand"                                   ? "sandstone"
           : block == "red_sand"                             ? "red_sandstone"
           : block == "gravel" || block.ends_with("_powder") ? "cobblestone"
                                                             : block;
}

class SchematicBuilder {
public:
    SchematicBuilder(const Grid& cells, std::span<const BlockChoice> choices, const BuildOptions& options)
        : cells_(cells), choices_(choices), options_(options) {
        for (const auto light : options.lights) add_light(light);
        for (const auto& choice : choices)
            minds_neighbours_.push_back(stand_in_for(choice.whole.name, true, true) != choice.whole.name);
    }

    Schematic build(const std::stop_token& stop) && {
        const auto size = cells_.size();
        const Grid found{size, [&](int z, voxels::Slice& slice) { add_slice(source_z(z), slice); }, stop};
        // The order in which threads met the states must not show.
        std::vector<std::uint32_t> places(states_.size());
        std::vector<BlockState> palette{{}};
        for (const auto& [text, number] : numbers_) {
            if (number == 0) continue;
            places[number] = static_cast<std::uint32_t>(palette.size());
            palette.push_back(states_[number]);
        }
        Schematic schematic{found.mapped(places, stop), std::move(palette), {}, origin()};
        schematic.count_cells();
        return schematic;
    }

private:
    /// Its flags are above a cell's own bits.
    using Key = std::uint64_t;
    static constexpr Key is_lamp = 1ULL << 32;
    static constexpr Key is_over_nothing = 2ULL << 32;
    static constexpr Key is_covered = 4ULL << 32;

    [[nodiscard]] int source_z(int z) const { return options_.is_mirrored ? cells_.size().z - 1 - z : z; }
    [[nodiscard]] std::uint8_t solid_at(Index3 cell) const { return Cell::of(cells_.at(cell)).solid; }

    /// It takes the place of the nearest whole block that it shines on, so that it is in nobody's way.
    void add_light(glm::dvec3 place) {
        constexpr int farthest = 8;
        if (!glm::all(glm::lessThan(glm::abs(place), glm::dvec3{1e6}))) return;
        const Index3 cell{glm::floor(place)};
        for (int distance = 0; distance <= farthest && cells_.holds(cell); ++distance) {
            for (const Index3 way : {Index3{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}}) {
                const auto at = cell + distance * way;
                if (solid_at(at) == 0 || nearest_shape(solid_at(at)) != 0xff) continue;
                lamps_[{at.z, at.y}].insert(at.x);
                return;
            }
        }
    }

    [[nodiscard]] bool has_room(Index3 cell) const {
        return solid_at(cell) == 0 && (solid_at(cell + Index3{0, 1, 0}) & all_quarters) == 0;
    }

    /// A start can be sunk in the floor, or stand where a wall has grown to a whole block.
    [[nodiscard]] Index3 roomy_cell_near(Index3 wanted) const {
        constexpr int reach = 3;
        std::pair best{INT32_MAX, wanted};
        for (int y = -reach; y <= reach; ++y) {
            for (int z = -reach; z <= reach; ++z) {
                for (int x = -reach; x <= reach; ++x) {
                    const int cost = 2 * (x * x + z * z) + y * y * (y < 0 ? 3 : 1);
                    if (const auto cell = wanted + Index3{x, y, z};
                        cost < best.first && has_room(cell) && (cost < 3 || cells_.holds(cell)))
                        best = {cost, cell};
                }
            }
        }
        return best.second;
    }

    /// On the floor under the start, with room to stand.
    [[nodiscard]] std::optional<Index3> origin() const {
        if (!options_.start || !glm::all(glm::lessThan(glm::abs(*options_.start), glm::dvec3{1e6})))
            return std::nullopt;
        const Index3 wanted{glm::floor(*options_.start + glm::dvec3{0, 0.01, 0})};
        const Index3 up{0, 1, 0};
        auto cell = roomy_cell_near(wanted);
        auto ground = cell;
        while (ground.y > 0 && solid_at(ground - up) == 0) --ground.y;
        if (ground.y > 0) cell = ground;
        return Index3{cell.x, cell.y, source_z(cell.z)};
    }

    [[nodiscard]] BlockState state_for(Key key) const {
        auto cell = Cell::of(static_cast<std::uint32_t>(key));
        if ((key & is_lamp) != 0) return state_of(*find_block("glowstone"));
        if (cell.solid == 0)
            return cell.liquid == Cell::Liquid::none
                       ? BlockState{}
                       : state_of(*find_block(cell.liquid == Cell::Liquid::water ? "water" : "lava"));
        if (options_.is_mirrored)
            cell.solid = static_cast<std::uint8_t>((cell.solid & 0x33) << 2 | (cell.solid & 0xcc) >> 2);
        const auto& [whole, shaped, is_users, is_fallback] = choices_[cell.material];
        cell.solid = nearest_shape(cell.solid);
        if (options_.has_shapes && cell.solid != 0xff) {
            if (!shaped.stem.empty()) return state_of(shaped, cell);
            options_.on_flattened(cell.material);
        }
        const auto name = stand_in_for(whole.name, (key & is_over_nothing) != 0, (key & is_covered) != 0);
        return state_of(name == whole.name ? whole : *find_block(name));
    }

    std::uint32_t number_of(Key key) {
        const std::scoped_lock lock{mutex_};
        const auto [known, is_new] = by_key_.try_emplace(key);
        if (!is_new) return known->second;
        auto state = state_for(key);
        const auto [entry, is_first] = numbers_.try_emplace(state.text(), states_.size());
        if (is_first) states_.push_back(std::move(state));
        return known->second = entry->second;
    }

    /// A row of ones and zeros, or nothing if it has none.
    [[nodiscard]] std::vector<voxels::Run> lamps_in(int y, int z) const {
        const auto own = lamps_.find({z, y});
        if (own == lamps_.end()) return {};
        std::vector<voxels::Run> lamps;
        for (const int x : own->second) {
            if (x > (lamps.empty() ? 0 : lamps.back().end)) lamps.push_back({x, 0});
            lamps.push_back({x + 1, 1});
        }
        if (lamps.back().end < cells_.size().x) lamps.push_back({cells_.size().x, 0});
        return lamps;
    }

    void add_slice(int z, voxels::Slice& slice) {
        std::unordered_map<Key, std::uint32_t> known;
        const auto add = [&](int end, Key key) {
            if (key == 0) return slice.add(end, 0);
            const auto [entry, is_new] = known.try_emplace(key);
            slice.add(end, is_new ? entry->second = number_of(key) : entry->second);
        };
        for (int y = 0; y < cells_.size().y; ++y) {
            const auto lamps = lamps_in(y, z);
            const auto row = cells_.row(y, z);
            if (lamps.empty() && std::ranges::none_of(row, [&](voxels::Run run) {
                    return minds_neighbours_[Cell::of(run.value).material];
                })) {
                for (const auto [end, value] : row) add(end, value);
            } else {
                voxels::zip<4>(
                    {row, cells_.row(y - 1, z), cells_.row(y + 1, z), lamps.empty() ? cells_.row(-1, 0) : lamps},
                    [&](int end, const auto& values) {
                        add(end, values[0] | (Cell::of(values[1]).solid == 0 ? is_over_nothing : 0) |
                                     (values[2] != 0 ? is_covered : 0) | (values[3] != 0 ? is_lamp : 0));
                    });
            }
            slice.end_row();
        }
    }

    const Grid& cells_;
    std::span<const BlockChoice> choices_;
    const BuildOptions& options_;
    std::vector<bool> minds_neighbours_;
    /// By Z and Y.
    std::map<std::pair<int, int>, std::set<int>> lamps_;

    std::mutex mutex_;
    std::unordered_map<Key, std::uint32_t> by_key_;
    std::vector<BlockState> states_{{}};
    std::map<std::string, std::uint32_t> numbers_{{BlockState{}.text(), 0}};
};

}  // namespace

Schematic build_schematic(const Grid& cells, std::span<const BlockChoice> choices, const BuildOptions& options,
                          const std::stop_token& stop) {
    return SchematicBuilder{cells, choices, options}.build(stop);
}

}  // namespace dh::minecraft
