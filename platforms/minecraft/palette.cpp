#include "platforms/minecraft/palette.hpp"

#include <glm/mat3x3.hpp>

#include <ranges>

#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "core/image/channels.hpp"
#include "platforms/minecraft/block_data.hpp"
#include "platforms/minecraft/old_ids.hpp"

namespace dh::minecraft {

namespace {

using Family = Block::Family;
using level::Substance;

/// Björn Ottosson's, from linear sRGB.
Vec3 oklab_of(Vec3 light) {
    const auto cones =
        glm::max(light, 0.0F) * glm::mat3{0.4122214708F, 0.5363325363F, 0.0514459929F, 0.2119034982F, 0.6806995451F,
                                          0.1073969566F, 0.0883024619F, 0.2817188376F, 0.6299787005F};
    return Vec3{std::cbrt(cones.x), std::cbrt(cones.y), std::cbrt(cones.z)} *
           glm::mat3{0.2104542553F, 0.7936177850F, -0.0040720468F, 1.9779984951F, -2.4285922050F,
                     0.4505937099F, 0.0259040371F, 0.7827717662F,  -0.8086757660F};
}

Vec3 light_of(const Block& block) {
    return image::light_of(image::pixel_of(block.color));
}

/// A wrong hue shows more than a wrong brightness.
float oklab_distance(Vec3 one, Vec3 other) {
    return glm::length((one - other) * Vec3{1, 2, 2});
}

/// The first rule that has a word of a texture's name wins. Nothing here falls or melts.
constexpr auto name_rules = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"glass window", "glass"},
    {"neon lamp lite light glow", "glowstone"},
    {"leaf leaves foliage bush hedge", "oak_leaves"},
    {"grass lawn", "grass_block"},
    {"snow", "snow_block"},
    {"glacier", "packed_ice"},
    {"wood plank crate bark timber board door", "oak_planks"},
    {"stonebrick gothic castle block tile", "stone_bricks"},
    {"brick", "bricks"},
    {"cobble gravel rubble", "cobblestone"},
    {"sand desert egypt", "sandstone"},
    {"marble plaster stucco white", "quartz_block"},
    {"dirt mud earth ground soil", "coarse_dirt"},
    {"gold brass", "gold_block"},
    {"metal steel iron pipe grate tech base_ support", "iron_block"},
    {"asphalt road black", "gray_concrete"},
    {"concrete cement", "smooth_stone"},
    {"carpet cloth fabric", "red_wool"},
    {"hell flesh blood", "nether_bricks"},
    {"rock stone cliff", "stone"},
});

const Block* block_by_words(std::string_view text) {
    for (const auto& [words, block] : name_rules) {
        if (std::ranges::any_of(split(words, " "), [&](auto word) { return text.contains(word); }))
            return find_block(block);
    }
    return text == "ice" ? find_block("packed_ice") : nullptr;
}

/// A number or a range of them, for Build's tiles; or any part of a name.
bool is_meant(const std::string& key, const std::string& name) {
    const auto is_digits = [](std::string_view text) {
        return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
    };
    const auto ends = split(key, "-");
    if (!is_digits(name) || ends.empty() || !std::ranges::all_of(ends, is_digits)) return name.contains(key);
    return leading_number(ends.front()) <= leading_number(name) && leading_number(name) <= leading_number(ends.back());
}

/// In the order of the file, which an object does not keep.
std::vector<std::pair<std::string, Json>> entries_of(std::string_view text, const char* option) {
    std::vector<std::pair<std::string, Json>> entries;
    if (text.empty()) return entries;
    const auto json = parse_json(text, option, JsonDialect::jsonc);
    if (!json.is_object()) throw Error{Code::invalid_params, "The file of {} must hold one JSON object.", option};
    for (const auto& entry : json.items()) entries.emplace_back(entry.key(), entry.value());
    std::ranges::stable_sort(entries, {}, [&](const auto& entry) {
        const auto quoted = compact_json(entry.first);
        auto at = text.find(quoted);
        while (at != std::string_view::npos && !trim(text.substr(at + quoted.size())).starts_with(':'))
            at = text.find(quoted, at + 1);
        return at;
    });
    return entries;
}

}  // namespace

float color_distance(std::uint32_t one, std::uint32_t other) {
    return oklab_distance(oklab_of(light_of({.color = one})), oklab_of(light_of({.color = other})));
}

const Block* find_block(std::string_view name) {
    const auto found = std::ranges::find(known_blocks(), name, &Block::name);
    return found == known_blocks().end() ? nullptr : &*found;
}

BlockChooser::BlockChooser(const protocol::ConvertOptions& options, std::string_view blocks_json,
                           std::string_view palette_json, bool has_old_ids, Warnings& warnings)
    : has_old_ids_(has_old_ids),
      has_own_palette_(!palette_json.empty()),
      warnings_(warnings),
      hidden_(named(options.nodraw_block)),
      usual_(named(options.default_block)),
      rock_(named(options.rock_block)) {
    for (const auto& [key, block] : entries_of(blocks_json, "--blocks")) {
        if (!block.is_string()) throw Error{Code::invalid_params, "In --blocks, {} must name a block.", key};
        overrides_.push_back({lower(forward_slashes(key)), named(block.get<std::string>())});
    }
    for (const auto& [name, color] : entries_of(palette_json, "--palette")) {
        if (!color.is_array() || color.size() != 3 || !std::ranges::all_of(color, &Json::is_number))
            throw Error{Code::invalid_params, "In --palette, {} must be [r, g, b].", name};
        auto block = named(name);
        block.family = Family::plain;
        const auto pixel = image::data_pixel(Vec3{color[0], color[1], color[2]} / 255.0F);
        block.color = pixel.r << 16 | pixel.g << 8 | pixel.b;
        candidates_.emplace_back(block, oklab_of(light_of(block)));
    }
    for (const auto& block : known_blocks()) {
        if (palette_json.empty() && (!has_old_ids || block.old.id != 0))
            candidates_.emplace_back(block, oklab_of(light_of(block)));
    }
}

Block BlockChooser::named(std::string_view text) {
    const std::string name{without_prefix(lower(trim(text)), "minecraft:")};
    // These had other names before 1.13.
    const auto* known = find_block(name == "planks"  ? "oak_planks"
                                   : name == "grass" ? "grass_block"
                                   : name == "wool"  ? "white_wool"
                                                     : name);
    if (name.empty() || name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_:") != std::string::npos)
        throw Error{Code::invalid_params, "{} is no name of a block.", text};
    if (name == "air") return {"air"};
    const auto state = BlockState::of(name);
    const auto block =
        known != nullptr ? *known
                         : Block{.name = *own_names_.insert(name).first, .color = state.color, .old = old_id_of(state)};
    if (has_old_ids_ && block.old.id == 0) {
        warnings_.add("newerBlock", name,
                      "No id from before 1.13 is known for {}, so it becomes stone. A .schem keeps it.", name);
        return *find_block("stone");
    }
    if (known != nullptr) return block;
    const auto* data = find_block_data(name);
    if (data == nullptr) warnings_.add("unknownBlock", name, "{} is not known here. It is written as it is.", name);
    data_version_ = std::max(data_version_, data == nullptr ? 0 : data->since);
    return block;
}

bool BlockChooser::has_shapes(const Block& block) const {
    return !block.stem.empty() && (!has_old_ids_ || block.old_stairs != 0);
}

Block BlockChooser::nearest(Vec3 light, Family family, bool needs_shapes) const {
    const auto wanted = oklab_of(light);
    std::pair best{std::numeric_limits<float>::max(), &usual_};
    for (const auto& [block, color] : candidates_) {
        if (needs_shapes && !has_shapes(block)) continue;
        const bool is_akin =
            block.family == family || (family == Family::plain && block.family == Family::wood && needs_shapes);
        const float distance = oklab_distance(color, wanted) + (is_akin ? 0.0F : 10.0F);
        if (distance < best.first) best = {distance, &block};
    }
    return *best.second;
}

BlockChoice BlockChooser::with_shapes(const Block& block) const {
    if (has_shapes(block) || has_own_palette_ || block.family == Family::glass ||
        is_one_of(block.name, {"oak_leaves", "glowstone", "slime_block"}))
        return {block, block};
    // The nearest colour to grass that has stairs is the sea's.
    if (block.name == "grass_block") return {block, *find_block(has_old_ids_ ? "cobblestone" : "mossy_cobblestone")};
    return {block, nearest(light_of(block), Family::plain, true)};
}

BlockChoice BlockChooser::by_look(const level::Material& material) const {
    const auto name = lower(material.name);
    const auto* by_name = block_by_words(lower(material.hint));
    const bool is_stated = by_name != nullptr;
    if (by_name == nullptr) by_name = block_by_words(last_name(name));
    if (by_name == nullptr) by_name = block_by_words(name);
    std::optional<Vec3> light;
    if (material.color) warnings_.attempt("badTexture", material.name, [&] { light = material.color(); });
    if (!light || !is_finite(*light)) {
        auto choice = with_shapes(by_name == nullptr ? usual_ : *by_name);
        choice.is_fallback = by_name == nullptr;
        return choice;
    }
    // What its colour cannot tell: that it is clear, that it glows, or that a green is alive.
    if (by_name != nullptr && by_name->family == Family::named &&
        (is_stated || (by_name->name != "glowstone" && light->g > light->r)))
        return with_shapes(*by_name);
    const auto family = by_name != nullptr && by_name->family != Family::named &&
                                (is_stated || name.contains("glass") || name.contains("wood"))
                            ? by_name->family
                            : Family::plain;
    auto choice = with_shapes(nearest(*light, family, false));
    const bool palette_has_shapes =
        has_own_palette_ &&
        std::ranges::any_of(std::views::keys(candidates_), [&](const Block& one) { return has_shapes(one); });
    if (palette_has_shapes ? !has_shapes(choice.whole) : choice.shaped.name != choice.whole.name)
        choice.shaped = nearest(*light, Family::plain, true);
    choice.is_users = has_own_palette_;
    return choice;
}

BlockChoice BlockChooser::choose(const level::Material& material) const {
    const auto as_named = [&](Block block, bool is_users = false) {
        if (has_old_ids_ && block.old_stairs == 0) block.stem = {};
        return BlockChoice{block, block, is_users};
    };
    if (material.substance == Substance::rock) return as_named(rock_);
    const auto name = lower(forward_slashes(trim(material.name)));
    auto chosen = std::ranges::find(overrides_, name, &Override::key);
    if (chosen == overrides_.end())
        chosen = std::ranges::find_if(overrides_, [&](const Override& one) { return is_meant(one.key, name); });
    if (chosen != overrides_.end()) return as_named(chosen->block, true);
    if (const auto known = preferred_.find(material.name); known != preferred_.end()) return as_named(known->second);
    switch (material.substance) {
        case Substance::drawn: return by_look(material);
        case Substance::water: return as_named(*find_block("water"));
        case Substance::lava: return as_named(*find_block("lava"));
        case Substance::slime: return as_named(*find_block("slime_block"));
        case Substance::sky: return as_named(*find_block("light_blue_concrete"));
        default: return as_named(hidden_);
    }
}

}  // namespace dh::minecraft
