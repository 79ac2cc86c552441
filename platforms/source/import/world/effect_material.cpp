#include "platforms/source/import/world/effect_material.hpp"

namespace dh::source {

namespace {

void restyle(MaterialLookup& lookup, Vmt& vmt, EffectLook look) {
    auto& keys = vmt.parameters;
    const auto switch_on = [&](const char* key) { keys[key] = '1'; };
    if (look == EffectLook::decal) {
        switch_on("$decal");
        return;
    }
    vmt.shader = look == EffectLook::rope ? "vertexlitgeneric" : "unlitgeneric";
    if (look == EffectLook::rope) {
        keys.erase("$bumpmap");  // It only makes a ribbon look round.
        return;
    }
    switch_on("$nocull");
    if (look == EffectLook::foliage) {
        keys.erase("$translucent");
        switch_on("$alphatest");
        return;
    }
    switch_on(look == EffectLook::glow ? "$additive" : "$translucent");
    lookup.name += look == EffectLook::glow ? ".glow" : ".sprite";
}

/// By name, or by the number that the game turns the name into.
Facing facing_of(const Vmt& vmt) {
    const auto way = lower(trim(vmt.get("$spriteorientation")));
    if (is_one_of(way, {"oriented", "3"})) return Facing::its_own_way;
    return is_one_of(way, {"vp_parallel", "2", "vp_parallel_oriented", "4"}) ? Facing::viewer : Facing::viewer_upright;
}

std::optional<EffectMaterial> read_effect_material(const MapContext& context, std::string_view reference,
                                                   EffectLook look) {
    const auto name = material_name(without_suffix(lower(trim(reference)), ".spr"));
    if (!name) return std::nullopt;
    auto lookup = find_material(context.files, *name, context.progress.warnings());
    if (!lookup.vmt) return std::nullopt;
    const float scale =
        look == EffectLook::decal ? std::clamp(to_float(lookup.vmt->get("$decalscale"), 1), 0.0F, 1000.0F) : 1;
    const Vec2 pivot = glm::clamp(to_vector(lookup.vmt->get("$spriteorigin"), Vec3{0.5F}), -100.0F, 100.0F);
    const auto facing = facing_of(*lookup.vmt);
    restyle(lookup, *lookup.vmt, look);
    const auto [id, size] =
        context.materials.add(std::array{MaterialRequest{std::move(lookup), CompiledLook{}}}).front();
    if (!id || !size) return std::nullopt;
    return EffectMaterial{*id, Vec2{size->width, size->height} * scale, pivot, facing};
}

}  // namespace

std::optional<EffectMaterial> EffectMaterials::add(std::string_view reference, EffectLook look) {
    const auto [entry, is_new] = added_.try_emplace({std::string{reference}, look});
    if (is_new) entry->second = read_effect_material(context_, reference, look);
    return entry->second;
}

}  // namespace dh::source
