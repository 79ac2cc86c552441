#include "platforms/source/import/lightmap.hpp"

#include <algorithm>
#include <map>

#include "core/base/parallel.hpp"
#include "core/image/channels.hpp"
#include "platforms/source/formats/bsp_lighting.hpp"
#include "platforms/source/formats/values.hpp"
#include "platforms/source/import/space.hpp"

namespace dh::source {

namespace {

/// Each chart repeats its edge once, so that filtering never reaches a neighbour.
constexpr std::size_t border = 1;

image::Size with_border(image::Size size) {
    return {size.width + 2 * border, size.height + 2 * border};
}

template <class Image, class PixelAt>
void paint(Image& atlas, const Chart& chart, PixelAt pixel_at) {
    const auto [width, height] = chart.size;
    const auto stride = atlas.size.width;
    auto* const first = &atlas.pixels[chart.corner.y * stride + chart.corner.x];
    for (std::size_t y = 0; y < height; ++y) {
        auto* row = first + y * stride;
        for (std::size_t x = 0; x < width; ++x) row[x] = pixel_at(y * width + x);
        *(row - border) = row[0];
        row[width] = row[width - 1];
    }
    auto* const last = first + (height - 1) * stride;
    std::copy_n(first - border, width + 2 * border, first - border - stride);
    std::copy_n(last - border, width + 2 * border, last - border + stride);
}

using LitFaces = std::vector<std::pair<PlacedFace*, bsp::FaceLight>>;

/// As the map starts. The luxels of a bumped face's further grids count on from those of the first.
Vec3 light_at(const bsp::FaceLight& light, std::size_t luxel, const StyleBrightness& brightness) {
    Vec3 sum{0};
    for (const auto& layer : light.layers()) sum += layer.at(luxel) * brightness[layer.style];
    return sum;
}

/// Where the light of each of a bumped face's three grids comes from, in the scene's frame.
glm::mat3 bump_directions(const PlacedFace& face, const bsp::Surfaces& surfaces) {
    const auto normal = face.face->plane < surfaces.planes.size()
                            ? direction_or(surfaces.planes[face.face->plane].normal, {0, 0, 1})
                            : Vec3{0, 0, 1};
    const auto [s, t] = std::pair{Vec3{face.tex_info->texture.s}, Vec3{face.tex_info->texture.t}};
    const auto second = direction_or(glm::cross(normal, s), Vec3{0});
    const float handedness = glm::dot(normal, glm::cross(s, t)) < 0 ? -1 : 1;
    const glm::mat3 frame{scene_direction(glm::cross(second, normal)), scene_direction(second * handedness),
                          scene_direction(normal)};
    return frame * bsp::bump_basis;
}

void paint_directions(image::Bitmap& directions, const PlacedFace& face, const bsp::FaceLight& light,
                      const bsp::Surfaces& surfaces, const StyleBrightness& brightness) {
    const auto towards = bump_directions(face, surfaces);
    paint(directions, face.chart, [&](std::size_t luxel) {
        Vec3 weights{1e-12F};
        for (int grid = 0; grid < 3; ++grid)
            weights[grid] += image::luminance(light_at(light, luxel + (grid + 1) * light.size.area(), brightness));
        return image::data_pixel(towards * weights * (0.5F / (weights[0] + weights[1] + weights[2])) + 0.5F);
    });
}

std::string lamp_name(std::span<const Entity> entities, int style) {
    const auto lamp = std::ranges::find_if(entities, [&](const Entity& entity) {
        return to_int(entity.get("style")) == style && entity.class_name().starts_with("light");
    });
    return lamp == entities.end() ? "" : valid_utf8(lamp->get("targetname"));
}

void add_switched_layers(scene::Lightmap& lightmap, const LitFaces& lit, std::span<const Entity> entities,
                         const StyleBrightness& brightness) {
    std::vector<std::pair<Chart, bsp::FaceLight::Layer>> pieces;
    std::vector<image::Size> rectangles;
    for (const auto& [face, light] : lit) {
        for (const auto& layer : light.layers()) {
            if (layer.style < first_switched_style) continue;
            pieces.emplace_back(face->chart, layer);
            rectangles.push_back(with_border(light.size));
        }
    }
    if (pieces.empty()) return;
    const auto layout = image::pack_atlas(rectangles);
    lightmap.layer_atlas = {layout.size, std::vector<image::Rgbe>(layout.size.area())};
    std::map<int, std::vector<scene::LightLayer::Chart>> by_style;
    for (auto corner = layout.corners.begin(); const auto& piece : pieces) {
        const auto& chart = piece.first;
        paint(lightmap.layer_atlas, {{corner->x + border, corner->y + border}, chart.size},
              [&](std::size_t luxel) { return image::to_rgbe(piece.second.at(luxel)); });
        by_style[piece.second.style].push_back(
            {{chart.corner.x - border, chart.corner.y - border}, *corner++, with_border(chart.size)});
    }
    for (auto& [style, charts] : by_style)
        lightmap.layers.push_back({style, lamp_name(entities, style), brightness[style], std::move(charts)});
}

}  // namespace

std::optional<ImportedLightmap> import_lightmap(const bsp::Surfaces& surfaces, std::span<PlacedFace> faces,
                                                std::span<const Entity> entities, const StyleBrightness& brightness,
                                                Progress& progress) {
    const bsp::Lighting lighting{surfaces};
    LitFaces lit;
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
    ImportedLightmap result{{{layout.size, std::vector<image::Rgbe>(layout.size.area())}}, lit.size()};

    if (std::ranges::any_of(lit, [](const auto& face) { return face.second.is_bumped(); }))
        result.light.directions = {layout.size, std::vector(layout.size.area(), image::data_pixel(Vec3{0.5F}))};
    const auto white = chart_at(lit.size(), {1, 1});
    paint(result.light.atlas, white, [](std::size_t) { return image::to_rgbe(Vec3{1}); });
    for (auto& face : faces) face.chart = white;

    progress.expect_items(lit.size());
    parallel_for(lit.size(), [&](std::size_t index) {
        const auto& light = lit[index].second;
        auto& chart = lit[index].first->chart = chart_at(index, light.size);
        paint(result.light.atlas, chart,
              [&](std::size_t luxel) { return image::to_rgbe(light_at(light, luxel, brightness)); });
        if (light.is_bumped())
            paint_directions(result.light.directions, *lit[index].first, light, surfaces, brightness);
        progress.item_done();
    });
    add_switched_layers(result.light, lit, entities, brightness);
    for (const auto& [face, light] : lit) {
        result.charts_with_extra_styles += light.layer_count > 1 ? 1 : 0;
        for (const auto& layer : light.layers()) ++result.faces_by_style[layer.style];
    }
    return result;
}

}  // namespace dh::source
