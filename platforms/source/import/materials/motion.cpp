#include <glm/trigonometric.hpp>

#include <algorithm>

#include "platforms/source/import/materials/aspects.hpp"

namespace dh::source {

namespace {

/// A kind of proxy, and its key that names what it changes.
struct ProxyKind {
    std::string_view name;
    std::string_view target;
};

constexpr ProxyKind texture_scroll{"TextureScroll", "texturescrollvar"};
constexpr ProxyKind animated_texture{"AnimatedTexture", "animatedtexturevar"};

std::optional<std::size_t> find_proxy(const Vmt& vmt, ProxyKind kind, std::string_view variable) {
    const auto found = std::ranges::find_if(vmt.proxies, [&](const Proxy& proxy) {
        const auto target = proxy.keys.find(kind.target);
        return equals_ignoring_case(proxy.name, kind.name) && target != proxy.keys.end() && target->second == variable;
    });
    return found == vmt.proxies.end() ? std::nullopt : std::optional<std::size_t>{found - vmt.proxies.begin()};
}

/// Starts the material's flipbook, if `variable` is animated and its frames fit an atlas.
scene::Flipbook* take_flipbook(MaterialDraft& draft, std::string_view variable, const Pixels& pixels) {
    const auto proxy = find_proxy(draft.vmt, animated_texture, variable);
    const auto grid = flipbook_grid(pixels);
    if (!proxy || !grid) return nullptr;
    draft.proxies[*proxy] = {std::string{animated_texture.name}, true};
    const float rate = draft.vmt.number_of(draft.vmt.proxies[*proxy], "animatedtextureframerate", 30);
    return &draft.material.flipbook.emplace(
        scene::Flipbook{.grid = *grid, .frames = pixels.file->vtf.frame_count(), .frames_per_second = rate});
}

void animate_base(MaterialDraft& draft) {
    // These would not line up with an atlas.
    const auto names_one = [&](const char* key) { return draft.names_file(key); };
    const bool has_others =
        std::ranges::any_of(std::array{"$bumpmap", "$envmapmask", "$detail", "$selfillummask"}, names_one);
    if (!draft.base || has_others || !draft.material.layers.empty()) return;
    const auto& base = *draft.base;
    auto* flipbook = take_flipbook(draft, "$basetexture", base);
    if (flipbook == nullptr) return;
    flipbook->color = draft.derive(flipbook_atlas(as_blended(draft, base), flipbook->grid), "flipbook");
    if (draft.glow) flipbook->emissive = draft.derive(flipbook_atlas(*draft.glow, flipbook->grid), "flipbook");
    if (draft.gloss && draft.gloss->file == base.file && flipbook_grid(*draft.gloss))
        flipbook->metallic_roughness = draft.derive(flipbook_atlas(*draft.gloss, flipbook->grid), "flipbook");
}

void animate_water(MaterialDraft& draft) {
    if (!draft.bump) return;
    if (auto* flipbook = take_flipbook(draft, "$normalmap", *draft.bump))
        flipbook->normal = draft.derive(flipbook_atlas(green_up(*draft.bump), flipbook->grid), "flipbook.normal");
}

}  // namespace

bool scrolls(const Vmt& vmt, std::string_view variable) {
    return find_proxy(vmt, texture_scroll, variable).has_value();
}

void take_scroll(MaterialDraft& draft, std::string_view variable) {
    const auto index = find_proxy(draft.vmt, texture_scroll, variable);
    if (!index) return;
    draft.proxies[*index] = {std::string{texture_scroll.name}, true};
    const auto& proxy = draft.vmt.proxies[*index];
    const double angle = glm::radians(double{draft.vmt.number_of(proxy, "texturescrollangle", 0)});
    const auto direction = glm::round(glm::dvec2{std::cos(angle), std::sin(angle)} * 1e9) / 1e9;
    draft.material.uv_scroll = Vec2{direction} * draft.vmt.number_of(proxy, "texturescrollrate", 1);
    if (const float scale = draft.vmt.number_of(proxy, "texturescale", 1); scale != 1 && !draft.material.water)
        draft.material.uv = {Vec2{scale}};
}

void add_motion(MaterialDraft& draft) {
    const bool is_water = draft.material.water.has_value();
    take_scroll(draft, is_water ? "$bumptransform" : "$basetexturetransform");
    if (is_water) {
        animate_water(draft);
    } else {
        animate_base(draft);
    }

    std::vector<std::string> dropped;
    for (const auto& [name, plays] : draft.proxies) {
        if (!plays && !std::ranges::contains(dropped, name)) dropped.push_back(name);
    }
    if (!dropped.empty()) draft.warn("proxies", "stands still without its proxies " + join(dropped, ", "));
}

}  // namespace dh::source
