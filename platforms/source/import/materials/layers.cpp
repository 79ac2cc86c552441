#include <algorithm>

#include "core/image/channels.hpp"
#include "platforms/source/formats/values.hpp"
#include "platforms/source/import/materials/aspects.hpp"

namespace dh::source {

namespace {

using image::Texels;
using scene::LayerMode;

constexpr float default_detail_scale = 4;

scene::UvTransform scaled(scene::UvTransform uv, Vec2 factor) {
    uv.scale *= factor;
    uv.offset *= factor;
    return uv;
}

/// The layer of `$basetexture<number>`.
std::optional<scene::Layer> painted_layer(MaterialDraft& draft, int number) {
    const auto color = draft.read(fmt::format("$basetexture{}", number), Texels::color);
    if (!color) return std::nullopt;
    const auto bumps = fmt::format("$bumpmap{}", number);
    return scene::Layer{.color = draft.add(*color),
                        .normal = add_layer_normal_map(
                            draft, draft.names_file(bumps) ? bumps : fmt::format("$basenormalmap{}", number)),
                        .weight_channel = number - 2};
}

void add_transition(MaterialDraft& draft) {
    auto layer = painted_layer(draft, 2);
    if (!layer) return;
    layer->uv = draft.transform("$basetexturetransform2", draft.material.uv);
    if (const auto modulation = draft.read("$blendmodulatetexture", Texels::data)) {
        layer->modulation = draft.add(*modulation);
        layer->modulation_uv = draft.transform("$blendmasktransform");
    }
    draft.material.layers.push_back(*layer);
}

void add_four_way_blend(MaterialDraft& draft) {
    const auto range = [&](int number, std::string_view of) {
        return Vec2{draft.number(fmt::format("$texture{}_{}start", number, of), 0),
                    draft.number(fmt::format("$texture{}_{}end", number, of), 1)};
    };
    for (const int number : {2, 3, 4}) {
        auto layer = painted_layer(draft, number);
        if (!layer) continue;
        layer->uv = scaled(draft.material.uv, to_factors(draft.vmt.get(fmt::format("$texture{}_uvscale", number))));
        if (draft.vmt.is_on(fmt::format("$texture{}_blendmode", number))) layer->mode = LayerMode::multiply;
        layer->luminance = {range(1, "lum"), range(number, "lum"),
                            draft.number(fmt::format("$lumblendfactor{}", number), 1), range(number, "blend")};
        draft.material.layers.push_back(*layer);
    }
}

LayerMode detail_mode(MaterialDraft& draft, int mode) {
    if (mode == 1 || mode == 5 || mode == 6) return LayerMode::add;
    if (mode == 2 || mode == 3) return LayerMode::lerp;
    if (mode == 8) return LayerMode::multiply;
    if (mode != 0 && mode != 7)
        draft.warn("detailBlendMode", fmt::format("has the detail mode {}, which is drawn as mode 0", mode));
    return LayerMode::multiply_twice;
}

void add_detail(MaterialDraft& draft) {
    const int mode = to_int(draft.vmt.get("$detailblendmode"));
    const auto detail = draft.read("$detail", mode == 0 ? Texels::data : Texels::color);
    if (!detail) return;
    scene::Layer layer{.uv = scaled(draft.transform("$detailtexturetransform", draft.material.uv),
                                    to_factors(draft.vmt.get("$detailscale"), Vec3{default_detail_scale})),
                       .mode = detail_mode(draft, mode),
                       .strength = draft.number("$detailblendfactor", 1),
                       .tint = draft.color("$detailtint")};
    if (mode == 0) {
        // Source takes these bytes as they are, with gray for no change. A colour texture is read as sRGB.
        const int percent =
            static_cast<int>(std::lround(std::clamp(std::exchange(layer.strength, 1.0F), 0.0F, 100.0F) * 100));
        const auto ending = fmt::format(".mod2x{}", percent);
        const auto remap = [share = static_cast<float>(percent) / 100](image::Rgba pixel) {
            return image::light_pixel(glm::mix(Vec3{0.5F}, image::data_of(pixel), share));
        };
        layer.color = draft.add(opaque(*detail, ending, remap), ending);
    } else {
        layer.color = draft.add(*detail);
    }
    draft.material.layers.push_back(layer);
}

/// Only a base texture scrolls, so a second one that does changes places with a first one that does not.
void add_second_texture(MaterialDraft& draft) {
    auto& material = draft.material;
    auto under = draft.read("$texture2", Texels::color);
    if (!under) return;
    const bool adds = material.blend_mode == scene::BlendMode::additive;
    const bool is_opaque = material.alpha_mode == scene::AlphaMode::opaque;
    const bool reads_alpha = adds ? draft.vmt.is_on("$translucent") : !is_opaque;
    scene::Layer layer{.uv = draft.transform("$texture2transform"),
                       .mode = draft.vmt.is_on("$mod2x") ? LayerMode::multiply_twice : LayerMode::multiply};

    const bool may_lead = draft.base && (adds || is_opaque) && !scrolls(draft.vmt, "$basetexturetransform");
    if (may_lead && scrolls(draft.vmt, "$texture2transform")) {
        set_base_color(draft, *under);
        std::swap(material.uv, layer.uv);
        take_scroll(draft, "$texture2transform");
        under = std::exchange(draft.base, std::nullopt);
    }
    if (!under) return;
    if (reads_alpha && under->has_alpha && adds) {
        layer.color = draft.derive(premultiplied(*under), "premultiplied");
    } else {
        if (reads_alpha && under->has_alpha) draft.warn("secondTexture", "loses the alpha of its second texture");
        layer.color = draft.add(*under);
    }
    material.layers.push_back(layer);
}

}  // namespace

void add_layers(MaterialDraft& draft) {
    const auto& shader = draft.vmt.shader;
    const auto& layers = draft.material.layers;
    if (is_one_of(shader, {"worldvertextransition", "lightmappedgeneric"})) {
        add_transition(draft);
    } else if (shader == "lightmapped_4wayblend") {
        add_four_way_blend(draft);
    } else if (draft.names_file("$basetexture2")) {
        draft.warn("blendLayer", fmt::format("has a $basetexture2, which is not carried for the shader {}", shader));
    }
    if (draft.names_file("$blendmodulatetexture") && (layers.empty() || !layers.front().modulation))
        draft.warn("blendModulate", "is drawn without its $blendmodulatetexture");

    if (layers.empty()) {
        add_detail(draft);
    } else if (draft.names_file("$detail")) {
        draft.warn("detailReplaced", "has a painted layer, which takes the place of its $detail");
    }

    if (shader != "unlittwotexture") return;
    if (layers.empty()) {
        add_second_texture(draft);
    } else if (draft.names_file("$texture2")) {
        draft.warn("secondTexture", "has a $detail, which takes the place of its second texture");
    }
}

}  // namespace dh::source
