#include "core/level/reading.hpp"

#include "core/geometry/triangulate.hpp"
#include "core/image/read_image.hpp"

namespace dh::level {

namespace {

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

std::optional<archive::Blob> Reading::neighbour(std::string_view path) const {
    const auto normal = forward_slashes(to_text(to_path(forward_slashes(path)).lexically_normal()));
    std::string_view below = normal;
    std::size_t steps_up = 0;
    for (; below.starts_with("../"); below.remove_prefix(3)) ++steps_up;
    if (steps_up >= folders_around.size()) return std::nullopt;
    const auto& layers = content().layers();
    const auto layer = std::ranges::find(layers, folders_around[steps_up], &archive::Layer::name) - layers.begin();
    const auto found = content().find(below, steps_up == 0 ? 0 : layer);
    return found ? std::optional{found->file.open(progress.stop())} : std::nullopt;
}

std::optional<std::size_t> Reading::choose(std::vector<std::string> names, std::optional<std::size_t> number) {
    maps = std::move(names);
    if (lists_only) return std::nullopt;
    if (maps.empty()) throw Error{Code::map_not_found, "{} has no map in it.", file.name()};
    const auto stem = [](std::string_view path) { return lower(without_extension(last_name(path))); };
    auto found = std::ranges::find_if(
        maps, [&](const auto& one) { return pick.empty() || equals_ignoring_case(one, forward_slashes(pick)); });
    if (found == maps.end())
        found = std::ranges::find_if(
            maps, [&](const auto& one) { return stem(one) == stem(pick) || stem(one) == lower(pick); });
    if (number) found = maps.begin() + static_cast<std::ptrdiff_t>(std::min(*number, maps.size()));
    if (found == maps.end())
        throw Error{Code::map_not_found, "{} has no map {}; --list shows its {}.", file.name(),
                    number ? std::to_string(*number) : pick, maps.size()};
    name = without_extension(last_name(*found));
    if (pick.empty() && !number && maps.size() > 1)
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
    add_solid(solid_behind(sides), contents);
}

void Reading::add_solid(std::optional<Solid> solid, std::optional<Substance> contents) {
    throw_if_canceled(progress.stop());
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
        mentions_any(part, {"portal",     "ladder",   "zone",       "target",        "respawnroom", "nobuild",
                            "regenerate", "occluder", "viscluster", "precipitation", "dust",        "smoke",
                            "clip",       "rescue",   "nav_",       "friction",      "mortar",      "controls",
                            "trigger",    "instance", "nogrenades", "fog",           "changeclass", "no_defuse"});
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

void Reading::add_entities(std::span<const Keys> entities, const AddModel& add_model) {
    add_model(0, {});
    for (const auto& entity : entities) {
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

}  // namespace dh::level
