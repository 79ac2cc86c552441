#include <numbers>

#include "core/image/channels.hpp"
#include "platforms/source/formats/bsp_lighting.hpp"
#include "platforms/source/import/materials/aspects.hpp"

namespace dh::source {

namespace {

/// A self-shadowed bump map holds how much light arrives along each of the bump basis.
image::Rgba normal_of_ssbump(image::Rgba pixel) {
    const auto light = image::data_of(pixel);
    const auto normal = direction_or(
        bsp::bump_basis[0] * light.r + bsp::bump_basis[1] * light.g + bsp::bump_basis[2] * light.b, {0, 0, 1});
    return image::data_pixel(normal * Vec3{0.5F, -0.5F, 0.5F} + 0.5F);
}

/// Flat and open ground has 1/√3 in each channel.
image::Rgba shade_of_ssbump(image::Rgba pixel) {
    return image::data_pixel(Vec3{glm::dot(image::data_of(pixel), Vec3{std::numbers::inv_sqrt3_v<float>})});
}

struct Bumps {
    Pixels pixels;
    bool is_self_shadowed = false;
};

std::optional<Bumps> read_bumps(MaterialDraft& draft, std::string_view key) {
    const auto pixels = draft.read(key, image::Texels::normals);
    if (!pixels) return std::nullopt;
    if (!draft.vmt.is_on("$ssbump") && !pixels->file->vtf.has(vtf::flag::self_shadowed_bump)) return Bumps{*pixels};
    return Bumps{pixels_of(pixels->file, image::Texels::data, Holes::as_the_header_says, {}), true};
}

scene::TextureId add_normals(MaterialDraft& draft, const Bumps& bumps) {
    return bumps.is_self_shadowed ? draft.add(opaque(bumps.pixels, "ssbump", normal_of_ssbump), ".ssbump.normal")
                                  : draft.add(green_up(bumps.pixels), ".normal");
}

}  // namespace

Pixels green_up(Pixels normals) {
    return changed(std::move(normals), "green up",
                   [](image::Rgba& pixel) { pixel.g = static_cast<std::uint8_t>(255 - pixel.g); });
}

void add_normal_map(MaterialDraft& draft, std::string_view key) {
    const auto bumps = read_bumps(draft, key);
    if (!bumps) return;
    draft.bump = bumps->pixels;
    draft.material.normal = add_normals(draft, *bumps);
    draft.material.normal_uv = draft.transform("$bumptransform", draft.material.uv);
    if (bumps->is_self_shadowed)
        draft.material.occlusion =
            draft.add(opaque(bumps->pixels, "ssbump shade", shade_of_ssbump), ".ssbump.occlusion");
}

scene::TextureSlot add_layer_normal_map(MaterialDraft& draft, std::string_view key) {
    const auto bumps = read_bumps(draft, key);
    if (!bumps) return std::nullopt;
    if (bumps->is_self_shadowed)
        draft.warn("ssbump", fmt::format("keeps the normals of its {}, but not its shadows", key));
    return add_normals(draft, *bumps);
}

}  // namespace dh::source
