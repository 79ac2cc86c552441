#pragma once

#include "platforms/source/import/space.hpp"
#include "tests/support/one_face.hpp"

namespace dh::test {

/// A floor of 256 units a side round the origin, to put things on.
struct Level : Unwatched {
    source::sample::BspBuilder map{[](Vec3 position, Vec3) { return Vec3{1 + position.x / 256}; }};
    std::map<std::string, std::string> game{{"materials/red.vtf", flat_texture({255, 0, 0, 255}, 32)},
                                            {"materials/floor.vmt", "LightmappedGeneric { $basetexture red }"}};
    source::ImportedMap imported;
    scene::Scene& scene = imported.scene;

    Level() { map.add_panel({{-128, 128, 0}, {256, 0, 0}, {0, -256, 0}}, {"floor"}); }

    void import(const source::sample::MapImage& image) {
        imported = import_scene(image, progress, archive::FileStack{{layer_of("com.example.game", game)}});
    }
    void import() { import(map.build()); }

    [[nodiscard]] source::sample::MapImage with_sky(const std::string& name) {
        map.add_panel({{0, 0, 99}, {8, 0, 0}, {0, 8, 0}},
                      {.name = "tools/toolsskybox", .flags = source::bsp::surface::sky});
        auto image = map.build();
        auto& lump = image[source::bsp::Lump::entities];
        lump = Buffer{fmt::format("{{\n\"skyname\" \"{}\"{}", name, chars_of(lump).substr(1))};
        return image;
    }

    [[nodiscard]] const scene::Node& node(std::string_view name) const {
        return scene.nodes.at(std::ranges::find(scene.nodes, name, &scene::Node::name) - scene.nodes.begin());
    }
    [[nodiscard]] const scene::Primitive& drawn_by(std::string_view name) const {
        return scene.meshes.at(must(node(name).mesh)).primitives.at(0);
    }
};

/// Whether the points of a node reach just to these two corners, in Source's frame.
[[nodiscard]] inline bool spans(const scene::Node& node, std::vector<Vec3> points, Vec3 lower, Vec3 upper,
                                float tolerance = 0.05F) {
    for (auto& point : points) point = source::source_position(node.transform() * (point * node.scale));
    const auto box = Box::around(points);
    return is_near(box.lower, lower, tolerance) && is_near(box.upper, upper, tolerance);
}

}  // namespace dh::test
