#include "core/level/reading.hpp"

#include "core/geometry/triangulate.hpp"
#include "core/image/channels.hpp"
#include "core/image/read_image.hpp"

namespace dh::level {

namespace {

bool mentions_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](auto part) { return text.contains(part); });
}

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](auto part) { return text.starts_with(part); });
}

/// `dev/dev_water2` is, and `metal/watertower001a` is not.
bool is_liquid_by_name(std::string_view path) {
    const auto name = last_name(path);
    if (starts_with_any(name, {"*", "!"}) || mentions_any(path, {"liquids/", "water/", "water@"})) return true;
    if (name == path) return name.starts_with("water");
    const auto stem = name.substr(0, name.find_first_of("0123456789"));
    return without_suffix(stem, "_").ends_with("water") ||
           (starts_with_any(path, {"nature/", "dev/"}) && name.starts_with("water_"));
}

std::optional<Vec3> color_of_picture(const archive::FileStack& files, const std::string& texture,
                                     const std::stop_token& stop) {
    for (const auto* ending : {".tga", ".jpg", ".png"}) {
        const auto found = files.find(fmt::format("textures/{}{}", without_prefix(texture, "textures/"), ending));
        if (!found) continue;
        return mean_of(image::read_image(found->file.open(stop).read_all(), found->file.name()));
    }
    return std::nullopt;
}

/// Of the drawn face that is largest, counting what faces up double. Any sky makes it sky.
std::pair<Substance, MaterialId> make_up_of(const Solid& solid, std::span<const Material> materials) {
    std::pair<Substance, MaterialId> best{Substance::tool, solid.material};
    float best_score = -1;
    for (const auto& face : solid.faces) {
        const auto substance = materials[face.material].substance;
        if (substance == Substance::sky) return {substance, face.material};
        const auto area = geometry::area_normal(face.corners);
        // Tool brushes are often nodraw on their other sides.
        const float score = substance == Substance::hidden ? 0
                            : substance == Substance::tool || substance == Substance::clip
                                ? 1e-9F
                                : glm::length(area) + std::max(area.z, 0.0F);
        if (score > best_score) std::tie(best, best_score) = std::pair{std::pair{substance, face.material}, score};
    }
    return best;
}

}  // namespace

Substance substance_named(std::string_view texture) {
    const auto path = lower(texture);
    const auto name = without_prefix(last_name(path), "tools");
    const bool is_tool = mentions_any(path, {"common/", "tools/"}) || !path.contains('/');
    if (is_one_of(name, {"sky", "skybox", "skybox2d"}) || mentions_any(path, {"skies/"}) ||
        without_prefix(path, "textures/").starts_with("sky/") ||
        (name.starts_with("sky") && (!path.contains('/') || name.size() < 6)))
        return Substance::sky;
    // The Quakes' skip is solid, and the later games' is not.
    if ((name == "skip" && !mentions_any(path, {"common/", "tools/"})) ||
        is_one_of(name, {"null", "bevel", "noshader", "__tb_empty"}) ||
        (is_tool && starts_with_any(name, {"caulk", "nodraw"}) && !mentions_any(name, {"nonsolid", "notsolid"})))
        return Substance::hidden;
    if (name == "clip" ||
        (is_tool && (name.ends_with("clip") || starts_with_any(name, {"clip", "invisible", "nosight"}))))
        return Substance::clip;
    if (is_one_of(name, {"trigger", "aaatrigger", "origin", "hint", "skip", "hintskip"}) ||
        (is_tool &&
         starts_with_any(name,
                         {"areaportal", "portal", "antiportal", "clusterportal", "visportal", "lightgrid", "donotenter",
                          "nodrop", "nodraw", "ladder", "trigger", "fog", "block", "occluder", "shadow", "mantle"}) &&
         (path != name || !starts_with_any(name, {"block", "portal", "ladder"}) ||
          is_one_of(name, {"portal", "ladder"}))))
        return Substance::tool;
    if (!is_liquid_by_name(path)) return Substance::drawn;
    return mentions_any(name, {"lava"})    ? Substance::lava
           : mentions_any(name, {"slime"}) ? Substance::slime
                                           : Substance::water;
}

Substance substance_of_contents(std::uint32_t contents, bool is_source) {
    if ((contents & (is_source ? 0xbU : 0x3U)) != 0) return Substance::drawn;
    if ((contents & 0x38) != 0) return (contents & 8) != 0 ? Substance::lava : Substance::water;
    return (contents & 0x30000) != 0 ? Substance::clip : Substance::tool;
}

std::optional<std::size_t> Reading::choose(std::vector<std::string> names) {
    maps = std::move(names);
    if (lists_only) return std::nullopt;
    if (maps.empty()) throw Error{Code::map_not_found, "{} has no map in it.", file.name()};
    const auto stem = [](std::string_view path) {
        return lower(last_name(path).substr(0, last_name(path).rfind('.')));
    };
    auto found = std::ranges::find_if(
        maps, [&](const auto& one) { return pick.empty() || stem(one) == stem(pick) || stem(one) == lower(pick); });
    if (pick_number) found = maps.begin() + static_cast<std::ptrdiff_t>(std::min(*pick_number, maps.size()));
    if (found == maps.end())
        throw Error{Code::map_not_found, "{} has no map {}; --list shows its {}.", file.name(),
                    pick_number ? std::to_string(*pick_number) : pick, maps.size()};
    name = last_name(*found).substr(0, last_name(*found).rfind('.'));
    if (pick.empty() && !pick_number && maps.size() > 1)
        progress.warnings().add("severalMaps", file.name(), "{} is the first of {} maps; --list shows them all.", name,
                                maps.size());
    return found - maps.begin();
}

MaterialId Reading::texture(std::string_view texture_name, std::optional<Substance> substance) {
    return level.material(texture_name, [&] {
        const auto at = texture_name.find('@');
        return Material{
            .substance = substance.value_or(substance_named(texture_name)),
            .hint = at == std::string_view::npos ? "" : std::string{last_name(texture_name.substr(0, at))},
            .color = [this, own = lower(texture_name)] { return color_of_picture(content(), own, progress.stop()); }};
    });
}

bool Reading::keeps(Substance substance) {
    using enum Substance;
    const auto [is_kept, what] = substance == sky      ? std::pair{wanted.sky, "sky"}
                                 : substance == clip   ? std::pair{wanted.clips, "clips"}
                                 : substance == tool   ? std::pair{wanted.tools, "tools"}
                                 : substance == hidden ? std::pair{wanted.hidden_brushes, "caulk"}
                                                       : std::pair{substance < water || wanted.liquids, "liquids"};
    if (!is_kept) ++skipped[what];
    return is_kept;
}

void Reading::add_brush(std::span<const Side> sides, std::optional<Substance> contents) {
    throw_if_canceled(progress.stop());
    auto solid = solid_behind(sides);
    if (!solid) {
        ++skipped["degenerate"];
        return;
    }
    auto [substance, material] = make_up_of(*solid, level.materials);
    // A compiler that calls it solid knows better than a texture's name.
    if (contents && substance != Substance::sky && (contents != Substance::drawn || substance >= Substance::water)) {
        const auto& own = level.materials[material];
        if (own.substance != *contents)
            material =
                level.material(own.name + ' ', [&] { return Material{.substance = *contents, .color = own.color}; });
        substance = *contents;
    }
    if (!keeps(substance)) return;
    solid->material = material;
    level.solids.push_back(std::move(*solid));
}

bool Reading::keeps_entity(const Keys& entity) {
    const auto name_of_class = lower(entity["classname"]);
    const auto part = without_prefix(name_of_class, "func_");
    if (is_one_of(part, {"", "worldspawn", "detail", "group", "detail_wall", "detail_fence"})) return true;
    const bool is_volume =
        (part == name_of_class && !is_one_of(part, {"script_brushmodel", "momentary_door", "propper_model"})) ||
        mentions_any(
            part,
            {"portal",     "ladder",        "zone",    "target",   "respawnroom", "nobuild", "regenerate", "occluder",
             "viscluster", "precipitation", "dust",    "smoke",    "clip",        "rescue",  "nav_",       "friction",
             "mortar",     "controls",      "trigger", "instance", "nogrenades",  "fog"});
    const bool is_unseen = leading_number(entity["rendermode"]).value_or(0) != 0 && entity["renderamt"] == "0";
    const auto* why = is_volume && !wanted.tools                                 ? "triggers"
                      : is_unseen && !wanted.clips                               ? "clips"
                      : mentions_any(part, {"illusionary"}) && !wanted.non_solid ? "nonSolid"
                      : !wanted.entities                                         ? "entities"
                      : mentions_any(part, {"door"}) && !wanted.doors            ? "doors"
                                                                                 : nullptr;
    if (why != nullptr) ++skipped[why];
    return why == nullptr;
}

void Reading::add_entity(const Keys& entity, Vec3 origin) {
    const auto class_name = lower(entity["classname"]);
    if (class_name.starts_with("light") && !mentions_any(class_name, {"environment", "directional"}) &&
        entity["_sun"].empty())
        level.lights.push_back(origin);
    if (is_one_of(class_name, {"misc_model", "script_model"})) ++skipped["models"];
    const bool is_single = class_name == "info_player_start";
    const bool is_start =
        (class_name.starts_with("info_player_") || mentions_any(class_name, {"_spawn", "team_ctf_redplayer"})) &&
        !mentions_any(class_name, {"intermission", "item"});
    if (is_start && (!level.start || (is_single && !has_single_player_start))) level.start = origin;
    has_single_player_start |= is_single;
}

void Reading::add_entities(std::string_view lump, const std::function<void(std::size_t, const Keys&)>& add_model) {
    add_model(0, {});
    for (const auto& entity : entities_in(lump)) {
        const auto model = entity["model"];
        const auto number = model.starts_with('*') ? leading_number(model.substr(1)).value_or(0) : 0;
        if (number >= 1 && number < 1e6 && keeps_entity(entity)) add_model(static_cast<std::size_t>(number), entity);
        if (number == 0) add_entity(entity, vector_in(entity["origin"]));
    }
}

void Reading::drop(const std::string& why, const std::function<bool(const Box&)>& is_within) {
    if (const auto count = std::erase_if(level.solids, [&](const Solid& solid) { return is_within(solid.bounds()); }))
        skipped[why] += count;
    std::erase_if(level.surfaces, [&](const Surface& surface) { return is_within(Box::around(surface.corners)); });
    std::erase_if(level.lights, [&](Vec3 light) { return is_within({light, light}); });
}

Vec3 mean_of(const image::Bitmap& picture) {
    Vec4 sum{0};
    // A prime step meets every column.
    for (std::size_t at = 0; at < picture.pixels.size(); at += 7) sum += Vec4{image::light_of(picture.pixels[at]), 1};
    return Vec3{sum} / sum.w;
}

std::optional<Vec3> mean_of_indexed(Bytes pixels, Bytes palette, int clear, int scale) {
    if (palette.size() < 768) return std::nullopt;
    std::array<std::size_t, 256> counts{};
    for (const auto index : pixels) ++counts[index];
    Vec4 sum{0};
    for (std::size_t index = 0; index < counts.size(); ++index) {
        const Vec3 encoded{palette[3 * index], palette[3 * index + 1], palette[3 * index + 2]};
        if (static_cast<int>(index) != clear)
            sum += static_cast<float>(counts[index]) *
                   Vec4{image::light_of(image::data_pixel(encoded / static_cast<float>(scale))), 1};
    }
    return sum.w > 0 ? std::optional{Vec3{sum} / sum.w} : std::nullopt;
}

}  // namespace dh::level
