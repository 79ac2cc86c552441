#include "platforms/source/formats/bsp_lighting.hpp"

#include <algorithm>
#include <limits>

namespace dh::source::bsp {

namespace {

constexpr int max_luxels_a_side = 2048;
constexpr std::size_t faces_to_sample = 64;

std::size_t style_count(const Face& face) {
    return static_cast<std::size_t>(std::ranges::find(face.styles, no_style) - face.styles.begin());
}

float brightness(Vec3 light) {
    return light.r + light.g + light.b;
}

}  // namespace

Lighting::Lighting(const Surfaces& surfaces) : surfaces_(surfaces) {
    float best = std::numeric_limits<float>::max();
    for (const std::size_t extra : {0, 1, 4, 8}) {
        if (const auto error = misfit(extra); error && *error < best) {
            best = *error;
            extra_bytes_per_luxel_ = extra;
        }
    }
}

std::size_t Lighting::grids_per_style(const Face& face) const {
    return (checked_at(surfaces_.tex_infos, face.tex_info, "texinfo").flags & surface::bump_light) != 0 ? 4 : 1;
}

std::optional<FaceLight> Lighting::locate(const Face& face, std::size_t extra_bytes_per_luxel) const {
    if (surfaces_.lighting.empty() || face.light_offset < 0 || style_count(face) == 0) return std::nullopt;
    const auto extent = face.luxel_extent;
    if (std::min(extent.x, extent.y) < 0 || std::max(extent.x, extent.y) >= max_luxels_a_side) {
        throw Error{Code::file_damaged, "A face claims a lightmap of {} by {}.", extent.x, extent.y};
    }

    FaceLight light{.size = {static_cast<std::size_t>(extent.x) + 1, static_cast<std::size_t>(extent.y) + 1},
                    .layer_count = style_count(face)};
    const auto style_size = light.size.area() * (grids_per_style(face) * sizeof(Luxel) + extra_bytes_per_luxel);
    ByteReader reader{surfaces_.lighting, "The lighting lump"};
    for (std::size_t slot = 0; slot < light.layer_count; ++slot) {
        reader.seek(face.light_offset + slot * style_size);
        light.slots[slot] = {face.styles[slot], reader.take(light.size.area() * sizeof(Luxel) * grids_per_style(face))};
    }
    return light;
}

/// How far second styles, read with this layout, are from the mean colours that their faces store just before their
/// light. Nothing when the faces would not fit into the lump.
std::optional<float> Lighting::misfit(std::size_t extra_bytes_per_luxel) const {
    std::uint64_t needed = 0;
    std::size_t sampled = 0;
    float error = 0;
    for (const auto& face : surfaces_.faces) {
        try {
            const auto light = locate(face, extra_bytes_per_luxel);
            if (!light) continue;
            const auto luxels = light->size.area();
            needed += light->layer_count * luxels * (grids_per_style(face) * sizeof(Luxel) + extra_bytes_per_luxel);
            if (light->layer_count < 2 || ++sampled > faces_to_sample) continue;

            ByteReader means{surfaces_.lighting, "The lighting lump"};
            const float stored = brightness(light_of(means.seek(face.light_offset - 2 * sizeof(Luxel)).read<Luxel>()));
            float read = 0;
            for (std::size_t luxel = 0; luxel < luxels; ++luxel) read += brightness(light->slots[1].at(luxel));
            read /= static_cast<float>(luxels);
            error += std::abs(read - stored) / (read + stored + 1e-6F);
        } catch (const Error&) {
            error += 1;
        }
    }
    return needed <= surfaces_.lighting.size() ? std::optional{error} : std::nullopt;
}

}  // namespace dh::source::bsp
