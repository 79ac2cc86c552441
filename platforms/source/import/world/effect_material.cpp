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

}  // namespace

std::optional<EffectMaterial> add_effect_material(const MapContext& context, std::string_view reference,
                                                  EffectLook look) {
    const auto name = material_name(without_suffix(lower(trim(reference)), ".spr"));
    if (!name) return std::nullopt;
    auto lookup = find_material(context.files, *name, context.progress.warnings());
    if (!lookup.vmt) return std::nullopt;
    const float scale =
        look == EffectLook::decal ? std::clamp(to_float(lookup.vmt->get("$decalscale"), 1), 0.0F, 1000.0F) : 1;
    restyle(lookup, *lookup.vmt, look);
    const auto [id, size] =
        context.materials.add(std::array{MaterialRequest{std::move(lookup), CompiledLook{}}}).front();
    if (!id || !size) return std::nullopt;
    return EffectMaterial{*id, Vec2{size->width, size->height} * scale};
}

}  // namespace dh::source
