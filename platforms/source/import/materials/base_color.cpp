#include "core/image/channels.hpp"
#include "platforms/source/import/materials/aspects.hpp"

namespace dh::source {

namespace {

bool has_mask_in_alpha(const Vmt& vmt) {
    const bool is_opacity = vmt.is_on("$translucent") || vmt.is_on("$alphatest");
    const bool masks_glow = vmt.is_on("$selfillum") && vmt.get("$selfillummask").empty();
    return !is_opacity && (masks_glow || vmt.is_on("$basealphaenvmapmask") || vmt.is_on("$blendtintbybasealpha") ||
                           vmt.is_on("$basemapalphaphongmask"));
}

/// An additive surface adds its colour whatever its alpha, unless it says otherwise. One that `$alpha` blends does not
/// take a mask for opacity.
bool ignores_alpha(const MaterialDraft& draft, const Pixels& pixels) {
    if (!pixels.has_alpha) return false;
    if (draft.material.blend_mode == scene::BlendMode::additive) return !draft.vmt.is_on("$translucent");
    return draft.material.alpha_mode == scene::AlphaMode::blend && has_mask_in_alpha(draft.vmt);
}

/// Nothing where the texture is that already.
std::optional<Pixels> as_filter(const Pixels& pixels, scene::BlendMode mode) {
    using enum scene::BlendMode;
    if (mode == over || (mode != multiply_twice && !pixels.has_alpha)) return std::nullopt;
    if (mode == additive) return premultiplied(pixels);
    const float gain = mode == multiply_twice ? 2 : 1;
    return opaque(pixels, fmt::format("filter {}", gain), [gain](image::Rgba pixel) {
        return image::data_pixel(glm::mix(Vec3{1}, image::data_of(pixel) * gain, image::to_unit(pixel.a)));
    });
}

/// `$blendtintbybasealpha` keeps the tint to where the alpha is, so it goes into the texels.
Pixels with_masked_tint(const Pixels& pixels, Vec3 tint, float covering) {
    const auto recipe = fmt::format("tint {} {} {} {}", tint.r, tint.g, tint.b, covering);
    return changed(pixels, recipe, [=](image::Rgba& pixel) {
        const auto light = image::light_of(pixel);
        const auto painted = glm::mix(light * tint, tint, covering);
        pixel = image::light_pixel(glm::mix(light, painted, image::to_unit(pixel.a)), pixel.a);
    });
}

}  // namespace

Pixels as_blended(const MaterialDraft& draft, const Pixels& pixels) {
    return ignores_alpha(draft, pixels) ? opaque(pixels, "solid", std::identity{}) : pixels;
}

Pixels premultiplied(const Pixels& pixels) {
    return opaque(pixels, "premultiplied", [](image::Rgba pixel) {
        return image::light_pixel(image::light_of(pixel) * image::to_unit(pixel.a));
    });
}

void set_base_color(MaterialDraft& draft, const Pixels& pixels, std::string_view derived_kind) {
    auto& material = draft.material;
    const auto blended = as_blended(draft, pixels);
    if (derived_kind.empty() && ignores_alpha(draft, pixels)) derived_kind = "solid";
    material.base_color = derived_kind.empty() ? draft.add(blended) : draft.derive(blended, derived_kind);
    if (blended.has_alpha && has_mask_in_alpha(draft.vmt))
        material.solid_color = draft.derive(opaque(blended, "solid", std::identity{}), "solid");
    const auto filter = as_filter(blended, material.blend_mode);
    material.filter_color = filter ? scene::TextureSlot{draft.derive(*filter, "filter")} : std::nullopt;
}

bool add_base_texture(MaterialDraft& draft, std::string_view key) {
    const auto& vmt = draft.vmt;
    const bool reads_alpha = vmt.is_on("$alphatest") || vmt.is_on("$translucent");
    auto base = draft.read(key, image::Texels::color, reads_alpha ? Holes::as_drawn : Holes::as_the_header_says);
    if (!base) return false;
    draft.mapping_size = base->file->vtf.size();

    auto& material = draft.material;
    const auto frame =
        static_cast<std::size_t>(std::max(0.0F, draft.number("$frame", 0))) % base->file->vtf.frame_count();
    std::string_view kind;
    if (frame != 0) {
        base = reframed(*base, fmt::format("frame {}", frame),
                        [frame](const Pixels::Frames& frames, std::size_t later) { return frames(frame + later); });
        kind = "frame";
    }
    if (vmt.is_on("$blendtintbybasealpha") && base->has_alpha && Vec3{material.tint} != Vec3{1}) {
        base = with_masked_tint(*base, material.tint, draft.number("$blendtintcoloroverbase", 0));
        material.tint = {1, 1, 1, material.tint.a};
        kind = "painted";
    }
    set_base_color(draft, *base, kind);
    draft.base = std::move(base);
    return true;
}

}  // namespace dh::source
