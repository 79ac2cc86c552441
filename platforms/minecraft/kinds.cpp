#include "platforms/minecraft/kinds.hpp"

#include "core/base/text.hpp"
#include "platforms/minecraft/block_data.hpp"

namespace dh::minecraft {

namespace {

using voxels::BlockKind;
using voxels::Cuboid;
using voxels::fine;

/// From the middle to each side that it reaches, `half_width` wide.
void add_arms(std::vector<Cuboid>& boxes, const BlockState& state, int half_width, int bottom, int top) {
    for (const auto& [axis, back, ahead] : {std::tuple{0, "west", "east"}, {2, "north", "south"}}) {
        const auto reaches = [&](const char* way) { return !is_one_of(state[way], {"none", "false"}); };
        if (!reaches(back) && !reaches(ahead)) continue;
        const bool is_tall = state[back] == "tall" || state[ahead] == "tall";
        Cuboid arm{{fine / 2 - half_width, bottom, fine / 2 - half_width},
                   {fine / 2 + half_width, is_tall ? fine : top, fine / 2 + half_width}};
        arm.lower[axis] = reaches(back) ? 0 : fine / 2;
        arm.upper[axis] = reaches(ahead) ? fine : fine / 2;
        boxes.push_back(arm);
    }
}

/// Fences and walls stop a player with a taller, plainer shape than they show.
std::vector<Cuboid> barrier_shape(const BlockState& state, const Layout& layout, std::vector<Cuboid> boxes) {
    if (!layout.has("north"))
        return {{{boxes[0].lower.x, 12, boxes[0].lower.z}, {boxes[0].upper.x, 30, boxes[0].upper.z}}};
    boxes.clear();
    if (layout.has("up")) {
        add_arms(boxes, state, 6, 0, 28);
        if (state["up"] == "true" || boxes.empty()) boxes.push_back({{8, 0, 8}, {24, fine, 24}});
        return boxes;
    }
    boxes.push_back({{12, 0, 12}, {20, fine, 20}});
    for (const int bottom : {12, 24}) add_arms(boxes, state, 2, bottom, bottom + 6);
    return boxes;
}

std::vector<Cuboid> shape_of(const BlockState& state, const BlockData& data) {
    if (is_one_of(data.name, {"lava", "powder_snow"})) return {voxels::whole_block};
    if (data.layout->has("layers"))
        return {{{0, 0, 0}, {fine, 4 * static_cast<int>(leading_number(state["layers"]).value_or(1)), fine}}};
    auto boxes = data.collision_of(state);
    if (!boxes.empty() && boxes[0].size().y == 3 * fine / 2)
        return barrier_shape(state, *data.layout, std::move(boxes));
    for (auto& box : boxes) box.upper = glm::min(box.upper, fine);
    std::erase_if(boxes, [](const Cuboid& box) { return glm::any(glm::lessThan(box.size(), voxels::Index3{1})); });
    // Soul sand, paths and honey give way a little under foot.
    if (boxes.size() == 1 && boxes[0].lower == voxels::Index3{0} &&
        glm::all(glm::greaterThanEqual(boxes[0].upper, {fine, 28, fine})))
        return {voxels::whole_block};
    return boxes;
}

/// It is where the door is both when open and when shut.
voxels::Hinge hinge_of(const BlockState& state, const BlockData& data) {
    auto swung = state;
    swung.properties["open"] = state["open"] == "true" ? "false" : "true";
    const auto now = data.collision_of(state).front();
    const auto then = data.collision_of(swung).front();
    const auto place = (glm::max(now.lower, then.lower) + glm::min(now.upper, then.upper)) / 2;
    const auto from = now.lower + now.upper - 2 * place;
    const auto to = then.lower + then.upper - 2 * place;
    return {place, from.x * to.z > from.z * to.x};
}

int light_of(const BlockState& state, const BlockData& data) {
    if (data.name == "light") return static_cast<int>(leading_number(state["level"]).value_or(0));
    if (!data.layout->has("lit") || data.name.ends_with("_ore")) return data.light;
    // The data has only the usual state's, in which a lamp or a furnace is out.
    return state["lit"] == "false" ? 0 : data.light == 0 ? 13 : data.light;
}

/// Mods name their blocks as the game does, so the last word of a name tells a shape.
const BlockData* likeness_of(std::string_view name) {
    const std::string word{name.substr(name.find_last_of("_:") + 1)};
    if (is_one_of(word, {"glass", "ladder"})) return find_block_data(word);
    for (const auto* kin : {"oak_", "cobblestone_", "glass_", "white_", "oak_fence_"}) {
        if (const auto* data = find_block_data(kin + word)) return data;
    }
    return nullptr;
}

void mirror(BlockKind& kind) {
    for (auto& [lower, upper] : kind.boxes) std::tie(lower.z, upper.z) = std::pair{fine - upper.z, fine - lower.z};
    if (auto& hinge = kind.hinge) *hinge = {{hinge->place.x, 0, fine - hinge->place.z}, !hinge->is_clockwise};
}

}  // namespace

BlockKind kind_of(const BlockState& given) {
    const auto* known = find_block_data(given.short_name());
    const auto* data = known != nullptr ? known : likeness_of(given.short_name());
    BlockKind kind{std::string{given.short_name()}, std::string{given.short_name()}};
    kind.color = given.color;
    if (data == nullptr) {
        kind.boxes = {voxels::whole_block};
        return kind;
    }
    const auto state = data->completed(given);
    if (known != nullptr) kind.base = data->base;
    kind.properties = state.properties;
    kind.boxes = shape_of(state, *data);
    kind.role = data->layout->has("hinge")                              ? BlockKind::Role::door
                : data->name == "ladder"                                ? BlockKind::Role::ladder
                : data->is_clear && !kind.name.ends_with("shulker_box") ? BlockKind::Role::clear
                                                                        : BlockKind::Role::opaque;
    // Unlike all else, these hold water without saying so. A new state's usual value is no evidence.
    kind.is_wet =
        given["waterlogged"] == "true"
            ? !kind.is_wall()
            : is_one_of(kind.name, {"water", "bubble_column", "kelp", "kelp_plant", "seagrass", "tall_seagrass"});
    if (kind.role == BlockKind::Role::door && state["half"] == "lower") kind.hinge = hinge_of(state, *data);
    if (!state["axis"].empty()) kind.axis = state["axis"][0] - 'x';
    kind.light = light_of(state, *data);
    return kind;
}

voxels::Build build_of(const Schematic& schematic, const protocol::ConvertOptions& options,
                       const std::stop_token& stop) {
    const auto size = schematic.cells.size();
    const auto source_z = [&](int z) { return options.is_mirrored() ? size.z - 1 - z : z; };
    const auto copy = [&](int y, int z, voxels::Slice& slice) {
        for (const auto [end, value] : schematic.cells.row(y, source_z(z))) slice.add(end, value);
    };
    voxels::Build build{voxels::Grid::by_rows(size, copy, stop)};
    if (const auto origin = schematic.origin) build.start = {origin->x, origin->y, source_z(origin->z)};
    for (const auto& state : schematic.palette) {
        auto kind = kind_of(state);
        kind.count = schematic.counts[build.kinds.size()];
        const bool is_stairs = kind.name.ends_with("_stairs");
        if ((is_stairs && options.stairs == protocol::StairsAs::full) ||
            (kind.name.ends_with("_slab") && options.slabs == protocol::SlabsAs::full))
            kind.boxes = {voxels::whole_block};
        if (const int bottom = state["half"] == "top" ? fine / 2 : 0;
            is_stairs && options.stairs == protocol::StairsAs::slab)
            kind.boxes = {{{0, bottom, 0}, {fine, bottom + fine / 2, fine}}};
        if (!options.keeps_liquids()) {
            kind.is_wet = false;
            if (kind.name == "lava") kind = {.name = kind.name, .count = kind.count};
        }
        if (options.is_mirrored()) mirror(kind);
        build.kinds.push_back(std::move(kind));
    }
    for (const auto& [place, name] : {std::pair{&build.water, "water"}, {&build.rock, "stone"}}) {
        *place = static_cast<std::uint32_t>(build.kinds.size());
        build.kinds.push_back(kind_of(BlockState::of(name)));
    }
    return build;
}

}  // namespace dh::minecraft
