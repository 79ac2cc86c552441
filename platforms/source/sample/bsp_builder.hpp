#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "platforms/source/formats/bsp_static_props.hpp"
#include "platforms/source/formats/bsp_tree.hpp"
#include "platforms/source/formats/entities.hpp"

namespace dh::source::sample {

/// A map's lumps before they are laid out in a file.
struct MapImage {
    std::uint32_t version = 20;
    bool left_4_dead_header = false;
    std::array<Buffer, bsp::lump_count> lumps;
    /// Unless it is empty, it makes the game lump.
    bsp::GameLump static_props;

    [[nodiscard]] Buffer& operator[](bsp::Lump lump) { return lumps[static_cast<std::size_t>(lump)]; }
    [[nodiscard]] Buffer serialize() const;
};

/// A rectangle as it is seen from its front. Textures and light start at its top left corner.
struct Panel {
    Vec3 top_left;
    Vec3 right;
    Vec3 down;

    [[nodiscard]] Vec3 normal() const { return glm::normalize(glm::cross(down, right)); }
};

struct SurfaceMaterial {
    std::string name;
    float units_per_texel = 0.5F;
    int texture_size = 128;
    std::uint32_t flags = 0;
};

/// Compiles panels and brushes into lumps. Each model's tree is one open leaf, so the result is for importing and not
/// playing.
class BspBuilder {
public:
    using LightAt = std::function<Vec3(Vec3 position, Vec3 normal)>;
    /// From a grid point's place, 0 to 1 rightwards and downwards.
    using Displace = std::function<bsp::DisplacementVertex(Vec2 place)>;

    /// Without `light` the map is unlit.
    explicit BspBuilder(LightAt light = {});

    void add_panel(const Panel& panel, const SurfaceMaterial& material);
    void add_displacement(const Panel& panel, const SurfaceMaterial& material, int power, const Displace& displace);
    /// The six outsides of a box.
    void add_box(Vec3 lower, Vec3 upper, const SurfaceMaterial& material);

    /// A box that is filled with `contents`, and draws nothing.
    void add_brush(const Box& box, std::uint32_t contents = bsp::contents::solid);

    void add_entity(Entity entity) { entities_.push_back(std::move(entity)); }
    /// Its `model` is filled in.
    void add_static_prop(const std::string& model, bsp::StaticPropHead prop);
    /// What is added from now on is this entity's, in its frame.
    void begin_brush_entity(Entity entity);
    void pack_file(const std::string& path, Buffer bytes) { packed_.emplace(path, std::move(bytes)); }

    [[nodiscard]] MapImage build() const;

private:
    std::int32_t tex_data_of(const SurfaceMaterial& material);
    void add_face(const Panel& panel, const SurfaceMaterial& material, const Panel& luxel_grid);
    void bake(bsp::Face& face, const Panel& panel, Vec3 normal);

    LightAt light_;
    Vec3 model_origin_{0};
    bsp::Surfaces surfaces_;
    std::vector<bsp::Leaf> leaves_{1};
    std::vector<bsp::Brush> brushes_;
    std::vector<bsp::BrushSide> sides_;
    std::vector<Entity> entities_;
    std::map<std::string, std::uint16_t> prop_models_;
    Buffer prop_model_names_;
    std::vector<bsp::StaticPropHead> props_;
    std::map<std::string, Buffer> packed_;
};

}  // namespace dh::source::sample
