#include "platforms/minecraft/block_data.hpp"

#include <charconv>
#include <deque>
#include <unordered_map>

#include "core/base/text.hpp"

namespace dh::embedded {
std::string_view minecraft_blocks();
}

namespace dh::minecraft {

namespace {

unsigned whole_number(std::string_view text, int base = 10) {
    unsigned number = 0;
    std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), number, base);
    return number;
}

/// A line of the file is one of these, and shapes and layouts are numbered from 0 as they come.
///
///     S <the lower and upper corner of each box, in 32nds>
///     L <usual state> <shapes> <property>=<values>...
///     B <name> <layout> <since> <light> <is clear> <colour> <base>
///     O <old id> <old data> <state>
struct BlockTables {
    std::vector<std::vector<voxels::Cuboid>> shapes;
    std::deque<Layout> layouts;
    std::unordered_map<std::string_view, BlockData> blocks;
    std::vector<OldBlock> old;

    BlockTables() {
        for (const auto line : split(embedded::minecraft_blocks(), "\r\n")) add(split(line, " "));
    }

    void add(const std::vector<std::string_view>& words) {
        const auto number = [&](std::size_t at) { return static_cast<int>(whole_number(words[at])); };
        if (words[0] == "S") {
            auto& boxes = shapes.emplace_back();
            for (std::size_t at = 1; at < words.size(); at += 6)
                boxes.push_back(
                    {{number(at), number(at + 1), number(at + 2)}, {number(at + 3), number(at + 4), number(at + 5)}});
        } else if (words[0] == "L") {
            auto& layout = layouts.emplace_back(Layout{.usual_state = whole_number(words[1])});
            for (const auto shape : split(words[2], ",")) layout.shapes.push_back(whole_number(shape));
            for (const auto property : std::span{words}.subspan(3)) {
                const auto parts = split(property, "=,");
                layout.properties.push_back({parts[0], {parts.begin() + 1, parts.end()}});
            }
        } else if (words[0] == "B") {
            blocks[words[1]] = {words[1],       &layouts[number(2)],        number(3), number(4),
                                number(5) != 0, whole_number(words[6], 16), words[7]};
        } else if (words[0] == "O") {
            old.push_back({{static_cast<std::uint16_t>(number(1)), static_cast<std::uint8_t>(number(2))}, words[3]});
        }
    }
};

const BlockTables& block_tables() {
    static const BlockTables tables;
    return tables;
}

/// Calls `visit(property, place of its value)` from the last property to the first.
template <class Visit>
void for_each_value(const Layout& layout, const BlockState& state, Visit visit) {
    auto usual = layout.usual_state;
    for (auto property = layout.properties.rbegin(); property != layout.properties.rend(); ++property) {
        const auto& values = property->values;
        auto value = state[std::string{property->name}];
        // Walls had no heights before 1.16.
        if (values.back() == "tall" && is_one_of(value, {"true", "false"})) value = value == "true" ? "low" : "none";
        const auto found = std::ranges::find(values, value);
        visit(*property,
              found == values.end() ? usual % values.size() : static_cast<std::size_t>(found - values.begin()));
        usual /= values.size();
    }
}

}  // namespace

bool Layout::has(std::string_view property) const {
    return std::ranges::contains(properties, property, &Property::name);
}

BlockState BlockData::completed(BlockState state) const {
    for_each_value(*layout, state, [&](const Layout::Property& property, std::size_t place) {
        state.properties[std::string{property.name}] = property.values[place];
    });
    return state;
}

const std::vector<voxels::Cuboid>& BlockData::collision_of(const BlockState& state) const {
    std::size_t number = 0;
    std::size_t weight = 1;
    for_each_value(*layout, state, [&](const Layout::Property& property, std::size_t place) {
        number += weight * place;
        weight *= property.values.size();
    });
    return block_tables().shapes[layout->shapes[number % layout->shapes.size()]];
}

const BlockData* find_block_data(std::string_view name) {
    const auto& blocks = block_tables().blocks;
    const auto found = blocks.find(name);
    return found == blocks.end() ? nullptr : &found->second;
}

std::span<const OldBlock> old_blocks() {
    return block_tables().old;
}

}  // namespace dh::minecraft
