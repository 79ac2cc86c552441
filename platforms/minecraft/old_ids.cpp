#include "platforms/minecraft/old_ids.hpp"

#include <unordered_map>

#include "core/base/text.hpp"
#include "platforms/minecraft/block_data.hpp"
#include "platforms/minecraft/kinds.hpp"
#include "platforms/minecraft/palette.hpp"

namespace dh::minecraft {

namespace {

using voxels::Index3;

/// Clockwise from above.
constexpr std::array<std::pair<const char*, Index3>, 4> compass{
    {{"north", {0, 0, -1}}, {"east", {1, 0, 0}}, {"south", {0, 0, 1}}, {"west", {-1, 0, 0}}}};

std::string_view name_in(const OldBlock& block) {
    return block.state.substr(0, block.state.find('['));
}

BlockState state_of_old(OldId old, const std::map<int, std::string>& names) {
    const auto same_id =
        std::ranges::equal_range(old_blocks(), old.id, {}, [](const OldBlock& one) { return one.old.id; });
    const auto name = names.find(old.id);
    auto state = BlockState::of(
        !same_id.empty()
            ? std::string{same_id.front().state}
            : fmt::format("{}[data={}]", name == names.end() ? fmt::format("unknown:id_{}", old.id) : name->second,
                          old.data));
    // The high bits are often flags that the table leaves out.
    for (const int mask : {3, 7, 15}) {
        const auto found =
            std::ranges::find(same_id, old.data & mask, [](const OldBlock& one) { return int{one.old.data}; });
        if (found != same_id.end()) state = BlockState::of(found->state);
    }
    if (old.id != 0) state.old = old;
    return state;
}

/// Works out what the game did each time that it drew a block.
class Joiner {
public:
    Joiner(const voxels::Grid& numbers, const std::map<int, std::string>& names) : numbers_(numbers) {
        numbers.for_each_row([&](int /*y*/, int /*z*/, voxels::Row row) {
            for (const auto run : row) {
                if (!known_[run.value]) describe(run.value, names);
            }
        });
        if (!known_[0]) describe(0, names);
    }

    Schematic join(const std::stop_token& stop) && {
        std::vector<std::vector<std::uint32_t>> joined(numbers_.size().z);
        numbers_.for_each_row([&](int y, int z, voxels::Row row) {
            for (int x = 0; const auto [end, number] : row) {
                for (; known_[number]->joint != Joint::none && x < end; ++x) joined[z].push_back(place_at({x, y, z}));
                x = end;
            }
        });
        const auto fill = [&](int z, voxels::Slice& slice) {
            auto next = joined[z].begin();
            for (int y = 0; y < numbers_.size().y; ++y) {
                for (int x = 0; const auto [end, number] : numbers_.row(y, z)) {
                    if (known_[number]->joint == Joint::none) slice.add(x = end, known_[number]->place);
                    for (; x < end; ++x) slice.add(x + 1, *next++);
                }
                slice.end_row();
            }
        };
        Schematic schematic{{numbers_.size(), fill, stop}, std::move(palette_).palette()};
        schematic.count_cells();
        schematic.is_old = true;
        return schematic;
    }

private:
    enum class Joint : std::uint8_t { none, fence, wall, pane, stairs, halves };

    struct Known {
        BlockState state;
        Joint joint = Joint::none;
        bool is_whole = false;
        bool is_gate = false;
        bool is_top = false;
        std::size_t facing = 0;
        std::uint32_t place = 0;
    };

    void describe(std::uint32_t number, const std::map<int, std::string>& names) {
        auto& one = *(known_[number] = std::make_unique<Known>(state_of_old(
                          {static_cast<std::uint16_t>(number >> 4), static_cast<std::uint8_t>(number & 15)}, names)));
        const auto name = one.state.short_name();
        one.joint = name.ends_with("_fence")                           ? Joint::fence
                    : name.ends_with("_wall")                          ? Joint::wall
                    : name.ends_with("_pane") || name == "iron_bars"   ? Joint::pane
                    : name.ends_with("_stairs")                        ? Joint::stairs
                    : is_one_of(one.state["half"], {"upper", "lower"}) ? Joint::halves
                                                                       : Joint::none;
        if (name.contains(':')) one.joint = Joint::none;
        one.is_whole = kind_of(one.state).is_whole() && !name.ends_with("_leaves");
        one.is_gate = name.ends_with("_gate");
        one.is_top = is_one_of(one.state["half"], {"top", "upper"});
        while (one.facing < 3 && compass[one.facing].first != one.state["facing"]) ++one.facing;
        if (one.joint == Joint::none) one.place = palette_.place_of(one.state);
    }

    [[nodiscard]] const Known& at(Index3 cell) const { return *known_[numbers_.at(cell)]; }

    /// A bit for each way that it reaches, and above those one for a block on top.
    [[nodiscard]] std::uint32_t arms_at(Index3 cell) const {
        const auto joint = at(cell).joint;
        std::uint32_t arms = numbers_.at(cell + Index3{0, 1, 0}) != 0 ? 16 : 0;
        for (std::size_t way = 0; way < 4; ++way) {
            const auto& other = at(cell + compass[way].second);
            arms |= other.is_whole || other.joint == joint || (other.is_gate && joint != Joint::pane) ? 1 << way : 0;
        }
        return arms;
    }

    /// A place in `corner_names`.
    [[nodiscard]] std::uint32_t corner_at(Index3 cell) const {
        const auto& own = at(cell);
        const auto is_akin = [&](const Known& other) {
            return other.joint == Joint::stairs && other.is_top == own.is_top;
        };
        for (const std::size_t turn : {0, 2}) {
            const auto& other = at(cell + compass[(own.facing + turn) % 4].second);
            const auto& beside = at(cell + compass[(other.facing + 2 + turn) % 4].second);
            if (is_akin(other) && other.facing % 2 != own.facing % 2 &&
                (!is_akin(beside) || beside.facing != own.facing))
                return static_cast<std::uint32_t>(turn + (other.facing == (own.facing + 3) % 4 ? 1 : 2));
        }
        return 0;
    }

    /// `setting` is what one of those two gave, or the number of its other half.
    [[nodiscard]] BlockState joined_state(const Known& own, std::uint32_t setting) const {
        constexpr std::array corner_names{"straight", "outer_left", "outer_right", "inner_left", "inner_right"};
        auto state = own.state;
        if (own.joint == Joint::stairs) {
            state.properties["shape"] = corner_names[setting];
        } else if (own.joint != Joint::halves) {
            const auto values = own.joint == Joint::wall ? std::array{"none", "low"} : std::array{"false", "true"};
            for (std::size_t way = 0; way < 4; ++way) state.properties[compass[way].first] = values[setting >> way & 1];
            if (own.joint == Joint::wall) state.properties["up"] = setting == 5 || setting == 10 ? "false" : "true";
        } else if (const auto& other = *known_[setting];
                   other.state.old.id == state.old.id && other.is_top != own.is_top) {
            // The lower half says what it is and how it stands, and the upper where a door's hinge is.
            const auto& [low, high] = own.is_top ? std::tie(other.state, own.state) : std::tie(own.state, other.state);
            state = {low.name, low.properties, state.old, low.color};
            state.properties["half"] = own.state["half"];
            if (!high["hinge"].empty()) state.properties["hinge"] = high["hinge"];
        }
        return state;
    }

    std::uint32_t place_at(Index3 cell) {
        const auto& own = at(cell);
        const auto setting = own.joint == Joint::stairs   ? corner_at(cell)
                             : own.joint == Joint::halves ? numbers_.at(cell + Index3{0, own.is_top ? -1 : 1, 0})
                                                          : arms_at(cell);
        const auto [entry, is_new] = places_.try_emplace(numbers_.at(cell) << 16 | setting);
        if (is_new) entry->second = palette_.place_of(joined_state(own, setting));
        return entry->second;
    }

    const voxels::Grid& numbers_;
    std::vector<std::unique_ptr<Known>> known_{1 << 16};
    PaletteMaker palette_;
    std::unordered_map<std::uint32_t, std::uint32_t> places_;
};

/// Of the old blocks with its shapes, the nearest in colour.
BlockState stand_in_of(BlockState state) {
    const auto kind = kind_of(state);
    const auto* data = find_block_data(state.short_name());
    std::pair<float, std::string_view> best{1e9F, kind.is_wet ? "water" : "air"};
    const auto last_word = [](std::string_view name) { return name.substr(name.rfind('_') + 1); };
    const auto consider = [&](std::string_view name) {
        const float unlikeness = last_word(name) == last_word(kind.name) ? 0 : 1;
        best = std::min(best, {unlikeness + color_distance(find_block_data(name)->color, state.color), name});
    };
    for (const auto& block : old_blocks()) {
        const auto* old = find_block_data(name_in(block));
        if (data != nullptr && !kind.is_whole() && block.old.id != 0 && old->layout == data->layout &&
            (old->light > 6) == (data->light > 6) && !old->name.ends_with("void"))
            consider(old->name);
    }
    if (best.first == 1e9F && kind.light > 6 && !kind.boxes.empty()) consider("glowstone");
    const bool needs_block =
        best.first == 1e9F && (kind.is_whole() || (!kind.boxes.empty() && kind.boxes[0].size().x > voxels::fine / 2));
    for (const auto& block : known_blocks()) {
        const bool is_clear = block.family == Block::Family::glass;
        if (needs_block && block.old.id != 0 && block.family != Block::Family::named &&
            is_clear == (kind.role == voxels::BlockKind::Role::clear))
            consider(block.name);
    }
    state.name =
        state.short_name().ends_with("_leaves") ? "minecraft:oak_leaves" : fmt::format("minecraft:{}", best.second);
    return state;
}

}  // namespace

Schematic from_old_ids(const voxels::Grid& numbers, const std::map<int, std::string>& names,
                       const std::stop_token& stop) {
    return Joiner{numbers, names}.join(stop);
}

OldId old_id_of(const BlockState& state) {
    const auto own = state.short_name();
    if (own.starts_with("unknown:id_")) {
        const auto bits = [](std::string_view text, double most) {
            return static_cast<int>(std::clamp(leading_number(text).value_or(0), 0.0, most));
        };
        return {static_cast<std::uint16_t>(bits(own.substr(11), 4095)),
                static_cast<std::uint8_t>(bits(state["data"], 15))};
    }
    const auto* data = find_block_data(own);
    if (data == nullptr) return {};
    const auto whole = data->completed(state);
    std::pair<int, OldId> best{-1, {}};
    for (const auto& block : old_blocks()) {
        // A block that was renamed keeps its base.
        if (name_in(block) != own && (data->base != own || find_block_data(name_in(block))->base != own ||
                                      find_block_data(name_in(block))->layout != data->layout))
            continue;
        // Of water's two ids, the later lies still.
        int score = own == "water" || own == "lava" ? block.old.id % 2 : 0;
        for (const auto& [key, value] : BlockState::of(block.state).properties)
            score += whole[key] != value ? 0 : is_one_of(key, {"half", "type", "part"}) ? 16 : key == "facing" ? 4 : 2;
        if (score > best.first) best = {score, block.old};
    }
    return best.second;
}

std::map<std::string, std::uint64_t> give_old_ids(Schematic& schematic) {
    std::map<std::string, std::uint64_t> replaced;
    for (std::size_t place = 0; place < schematic.palette.size(); ++place) {
        auto& state = schematic.palette[place];
        if (state.old.id != 0 || state.is_air() || schematic.counts[place] == 0) continue;
        if (state.old = old_id_of(state); state.old.id != 0) continue;
        replaced[state.name] += schematic.counts[place];
        state = stand_in_of(state);
        state.old = old_id_of(state);
    }
    return replaced;
}

}  // namespace dh::minecraft
