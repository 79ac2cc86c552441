#include "platforms/source/import/lightmap.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"
#include "platforms/source/formats/bsp_lighting.hpp"

namespace dh::source {

namespace {

/// Each chart repeats its edge once, so that filtering never reaches a neighbour.
constexpr std::size_t border = 1;

image::Size with_border(image::Size size) {
    return {size.width + 2 * border, size.height + 2 * border};
}

template <class LightAt>
void paint(image::HdrImage& atlas, const Chart& chart, LightAt light_at) {
    const auto [width, height] = chart.size;
    const auto stride = atlas.size.width;
    auto* const first = &atlas.pixels[chart.corner.y * stride + chart.corner.x];
    for (std::size_t y = 0; y < height; ++y) {
        auto* row = first + y * stride;
        for (std::size_t x = 0; x < width; ++x) row[x] = image::to_rgbe(light_at(y * width + x));
        *(row - border) = row[0];
        row[width] = row[width - 1];
    }
    auto* const last = first + (height - 1) * stride;
    std::copy_n(first - border, width + 2 * border, first - border - stride);
    std::copy_n(last - border, width + 2 * border, last - border + stride);
}

}  // namespace

std::optional<ImportedLightmap> import_lightmap(const bsp::Surfaces& surfaces, std::span<PlacedFace> faces,
                                                const StyleBrightness& brightness, Progress& progress) {
    const bsp::Lighting lighting{surfaces};
    std::vector<std::pair<PlacedFace*, bsp::FaceLight>> lit;
    std::vector<image::Size> rectangles;
    for (auto& face : faces) {
        progress.warnings().attempt("badLightmap", "faces", [&] {
            if (const auto light = lighting.of(*face.face)) {
                lit.emplace_back(&face, *light);
                rectangles.push_back(with_border(light->size));
            }
        });
    }
    if (lit.empty()) return std::nullopt;
    rectangles.push_back(with_border({1, 1}));

    const auto layout = image::pack_atlas(rectangles);
    const auto chart_at = [&](std::size_t index, image::Size size) {
        return Chart{{layout.corners[index].x + border, layout.corners[index].y + border}, size};
    };
    ImportedLightmap result{{layout.size, std::vector<image::Rgbe>(layout.size.area())}, lit.size()};
    const auto white = chart_at(lit.size(), {1, 1});
    paint(result.atlas, white, [](std::size_t) { return Vec3{1}; });
    for (auto& face : faces) face.chart = white;

    progress.expect_items(lit.size());
    parallel_for(lit.size(), [&](std::size_t index) {
        const auto& light = lit[index].second;
        auto& chart = lit[index].first->chart = chart_at(index, light.size);
        paint(result.atlas, chart, [&](std::size_t luxel) {
            Vec3 sum{0};
            for (const auto& layer : light.layers()) sum += layer.at(luxel) * brightness[layer.style];
            return sum;
        });
        progress.item_done();
    });
    result.charts_with_extra_styles = static_cast<std::size_t>(
        std::ranges::count_if(lit, [](const auto& face) { return face.second.layer_count > 1; }));
    return result;
}

}  // namespace dh::source
