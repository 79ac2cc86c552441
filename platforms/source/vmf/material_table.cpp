#include "platforms/source/vmf/material_table.hpp"

#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "core/base/text.hpp"

namespace dh::source::vmf {

namespace {

struct StockRule {
    std::string_view blocks;
    std::string_view side;
    std::string_view top = side;
    std::string_view bottom = side;
};

constexpr auto tool_rules = std::to_array<StockRule>({
    {"_sky", "tools/toolsskybox"},
    {"_nodraw", "tools/toolsnodraw"},
    {"_trigger", "tools/toolstrigger"},
    {"_ladder", "tools/toolsinvisibleladder"},
    {"barrier", "tools/toolsplayerclip"},
});

/// All are Half-Life 2's, which Counter-Strike: Source and Garry's Mod both have.
constexpr auto game_rules = std::to_array<StockRule>({
    {"_default concrete terracotta wool smooth_stone clay", "concrete/concretewall004a", "concrete/concretefloor001a"},
    {"stone andesite diorite granite tuff ore calcite dripstone", "nature/rockwall006a", "nature/rockfloor002a"},
    {"deepslate blackstone basalt obsidian bedrock coal_block netherite sculk", "nature/cliffface002a"},
    {"cobblestone cobbled_deepslate furnace dispenser dropper observer piston", "stone/stonewall036a"},
    {"stone_bricks blackstone_bricks deepslate_bricks tuff_bricks tiles prismarine prismarine_bricks purpur",
     "stone/stonewall032a", "stone/stonefloor011a"},
    {"bricks netherrack nylium", "brick/brickwall003a", "brick/brickfloor001a"},
    {"sandstone end_stone", "stone/stonewall006a"},
    {"sand sponge hay", "nature/sandfloor010a"},
    {"gravel powder", "nature/gravelfloor002a"},
    {"dirt podzol mycelium farmland mud soul_sand soul_soil", "nature/dirtfloor006a"},
    {"grass_block", "nature/dirtfloor006a", "nature/grassfloor002a"},
    {"leaves moss azalea cactus melon lily_pad slime", "nature/grassfloor003a"},
    {"snow", "nature/snowfloor001a"},
    {"packed_ice blue_ice", "nature/snowwall002a"},
    {"planks mosaic table lectern composter scaffolding loom note_block jukebox", "wood/woodwall009a",
     "wood/woodfloor005a"},
    {"spruce_planks dark_oak_planks door trapdoor chest barrel", "wood/woodwall014a", "wood/woodfloor002a"},
    {"log wood stem hyphae roots bamboo campfire", "wood/woodbeam001a"},
    {"bookshelf", "wood/woodshelf001a", "wood/woodfloor005a"},
    {"carpet bed", "props/carpetfloor001a"},
    {"quartz quartz_bricks bone white_concrete white_wool", "plaster/plasterwall003a"},
    {"iron iron_door iron_trapdoor gold diamond emerald lapis redstone copper anvil hopper cauldron chain",
     "metal/metalwall001a"},
    {"bars grate spawner", "metal/metalfence003a"},
    {"ladder", "metal/metalladder001a"},
    {"glass ice beacon", "glass/glasswindowbreak070a"},
    {"glowstone lantern lamp shroomlight froglight end_rod lava", "lights/white001"},
    {"water", "nature/water_canals_cheap001"},
});

constexpr auto dev_rules = std::to_array<StockRule>({
    {"_default", "dev/dev_measuregeneric01", "dev/dev_measuregeneric01b", "dev/dev_measuregeneric01b"},
    {"glass ice", "dev/dev_glassfrosted01a"},
    {"ladder", "dev/dev_measureladder01"},
    {"water", "dev/dev_water2_cheap"},
});

void add_rules(MaterialTable::Entries& entries, std::span<const StockRule> rules) {
    for (const auto& [blocks, side, top, bottom] : rules) {
        for (const auto block : split(blocks, " "))
            entries[std::string{block}] = {std::string{top}, std::string{side}, std::string{bottom}};
    }
}

MaterialTable::Entry entry_of(const std::string& block, const Json& value) {
    const auto first_of = [&](std::initializer_list<const char*> keys) {
        const auto* key = std::ranges::find_if(keys, [&](const char* one) { return !member(value, one).is_null(); });
        const auto& name = key == keys.end() ? value : member(value, *key);
        if (!name.is_string() || name.get<std::string>().empty())
            throw Error{Code::invalid_params,
                        "In --materials, {} must be a material, or an object with a top, side or bottom.", block};
        auto text = forward_slashes(text_in(name));
        require_plain_value(text, fmt::format("The material of {}", block));
        return text;
    };
    return {first_of({"top", "side", "bottom"}), first_of({"side", "top", "bottom"}),
            first_of({"bottom", "side", "top"})};
}

const MaterialTable::Entry* find_entry(const MaterialTable::Entries& entries, const voxels::BlockKind& kind) {
    const auto own_part = [](std::string_view name) { return name.substr(name.find(':') + 1); };
    std::vector<std::string_view> keys{kind.name};
    for (auto name : {own_part(kind.name), own_part(kind.base)}) {
        for (keys.push_back(name); name.contains('_');) keys.push_back(name = name.substr(name.find('_') + 1));
    }
    for (std::size_t key = 0; key < keys.size(); ++key) {
        if (const auto found = entries.find(keys[key]); found != entries.end()) return &found->second;
        if (const auto last = keys[key].rfind('_'); last != std::string_view::npos)
            keys.push_back(keys[key].substr(0, last));
    }
    return nullptr;
}

}  // namespace

void require_plain_value(std::string_view text, std::string_view what) {
    if (text.size() > 127 || text.find_first_of("\"{}\\") != std::string_view::npos || printable(text) != text)
        throw Error{Code::invalid_params,
                    "{} is too long for a VMF, or has a quote, a brace, a backslash or a line break.", what};
}

MaterialTable::MaterialTable(protocol::MaterialProfile profile, std::string_view json) {
    add_rules(entries_, tool_rules);
    add_rules(entries_, profile == protocol::MaterialProfile::dev ? std::span<const StockRule>{dev_rules} : game_rules);
    if (json.empty()) return;
    const auto table = parse_json(json, "--materials", JsonDialect::jsonc);
    if (!table.is_object()) throw Error{Code::invalid_params, "The file of --materials must hold one JSON object."};
    for (const auto& item : table.items()) {
        const std::string block{without_prefix(lower(trim(item.key())), "minecraft:")};
        entries_[block] = users_[block] = entry_of(block, item.value());
    }
}

const MaterialTable::Entry* MaterialTable::users_entry_for(const voxels::BlockKind& kind) const {
    const auto* found = find_entry(users_, kind);
    // Unless the stock table has a closer one.
    const auto* closest = find_entry(entries_, kind);
    return found != nullptr && *found == *closest ? found : nullptr;
}

const MaterialTable::Entry& MaterialTable::entry_for(const voxels::BlockKind& kind) const {
    const auto* found = find_entry(entries_, kind);
    return found == nullptr ? entries_.at("_default") : *found;
}

}  // namespace dh::source::vmf
