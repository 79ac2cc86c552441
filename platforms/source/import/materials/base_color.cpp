#include "core/image/channels.hpp"
#include "platforms/source/import/materials/aspects.hpp"

namespace dh::source {

namespace {

/// An additive surface adds its colour whatever its alpha, unless it says otherwise.
bool ignores_alpha(const MaterialDraft& draft, const Pixels& pixels) {
    return pixels.has_alpha && draft.material.blend_mode == scene::BlendMode::additive &&
           !draft.vmt.is_on("$translucent");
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

scene::TextureId add_base_color(MaterialDraft& draft, const Pixels& pixels) {
    return ignores_alpha(draft, pixels) ? draft.derive(as_blended(draft, pixels), "solid") : draft.add(pixels);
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
    material.base_color = kind.empty() ? add_base_color(draft, *base) : draft.derive(as_blended(draft, *base), kind);
    draft.base = std::move(base);
    return true;
}

}  // namespace dh::source
