#include "platforms/source/sample/bsp_builder.hpp"

#include <algorithm>

#include "core/archive/zip_writer.hpp"
#include "core/image/hdr.hpp"
#include "platforms/source/formats/values.hpp"

namespace dh::source::sample {

namespace {

constexpr float units_per_luxel = 8;

template <class T, class List>
T next_index(const List& list) {
    return static_cast<T>(list.size());
}

/// 0 at the panel's top left corner.
bsp::Projection project(const Panel& panel, float units_per_step) {
    const auto axis = [&](Vec3 side) {
        const auto scaled = glm::normalize(side) / units_per_step;
        return Vec4{scaled, -glm::dot(scaled, panel.top_left)};
    };
    return {axis(panel.right), axis(panel.down)};
}

bsp::Luxel to_luxel(Vec3 light) {
    const auto pixel = image::to_rgbe(light * 255.0F);
    return {pixel.r, pixel.g, pixel.b, static_cast<std::int8_t>(std::max(pixel.exponent - image::rgbe_bias, -128))};
}

Buffer entity_lump(const std::vector<Entity>& entities) {
    Buffer lump;
    for (const auto& entity : entities) {
        lump.append("{\n");
        for (const auto& [key, value] : entity.keys) lump.append(fmt::format("\"{}\" \"{}\"\n", key, value));
        lump.append("}\n");
    }
    lump.put('\0');
    return lump;
}

}  // namespace

Buffer MapImage::serialize() const {
    bsp::Header header{.version = version, .revision = 1};
    Buffer file(sizeof(header));
    for (std::size_t lump = 0; lump < lumps.size(); ++lump) {
        file.pad_to_multiple(4);
        const auto offset = next_index<std::uint32_t>(file);
        const auto size = next_index<std::uint32_t>(lumps[lump]);
        header.lumps[lump] = {offset, size, lump == static_cast<std::size_t>(bsp::Lump::leaves) ? 1U : 0U};
        file.append(lumps[lump]);
    }
    if (!static_props.bytes.empty()) {
        const auto props = next_index<std::uint32_t>(file);
        file.append(static_props.bytes);
        header.lumps[static_cast<std::size_t>(bsp::Lump::game)] = {next_index<std::uint32_t>(file),
                                                                   4 + sizeof(bsp::GameLumpEntry)};
        file.put(std::uint32_t{1});
        file.put(bsp::GameLumpEntry{
            {'p', 'r', 'p', 's'}, 0, static_props.version, props, next_index<std::uint32_t>(static_props.bytes)});
    }
    for (auto& lump : header.lumps) {
        if (left_4_dead_header) lump = {lump.version, lump.offset, lump.size};
    }
    std::memcpy(file.data(), &header, sizeof(header));
    return file;
}

BspBuilder::BspBuilder(LightAt light) : light_(std::move(light)), entities_{Entity{{{"classname", "worldspawn"}}}} {
    surfaces_.models.emplace_back();
    surfaces_.edges.emplace_back();  // The first has no negative to turn it round by.
}

std::int32_t BspBuilder::tex_data_of(const SurfaceMaterial& material) {
    auto& names = surfaces_.material_names;
    const auto index = static_cast<std::int32_t>(std::ranges::find(names, material.name) - names.begin());
    if (index == std::ssize(names)) {
        names.push_back(material.name);
        const glm::ivec2 size{material.texture_size};
        surfaces_.tex_data.push_back({Vec3{0.3F}, index, size, size});
    }
    return index;
}

void BspBuilder::add_panel(const Panel& panel, const SurfaceMaterial& material) {
    add_face(panel, material, panel);
}

void BspBuilder::add_face(const Panel& panel, const SurfaceMaterial& material, const Panel& luxel_grid) {
    bsp::Face face{
        .plane = next_index<std::uint16_t>(surfaces_.planes),
        .first_edge = next_index<std::int32_t>(surfaces_.surface_edges),
        .edge_count = 4,
        .tex_info = next_index<std::int16_t>(surfaces_.tex_infos),
        .displacement = -1,
        .fog_volume = -1,
        .styles = {bsp::no_style, bsp::no_style, bsp::no_style, bsp::no_style},
        .light_offset = -1,
        .luxel_extent = glm::ceil(Vec2{glm::length(panel.right), glm::length(panel.down)} / units_per_luxel)};
    surfaces_.planes.push_back({panel.normal(), glm::dot(panel.normal(), panel.top_left), 3});
    surfaces_.tex_infos.push_back({project(panel, material.units_per_texel), project(panel, units_per_luxel),
                                   material.flags, tex_data_of(material)});

    const auto first_vertex = surfaces_.vertices.size();
    auto& model = surfaces_.models.back();
    for (const auto& offset : {Vec3{0}, panel.right, panel.right + panel.down, panel.down}) {
        const auto vertex = surfaces_.vertices.size();
        surfaces_.surface_edges.push_back(next_index<std::int32_t>(surfaces_.edges));
        surfaces_.edges.push_back({static_cast<std::uint16_t>(vertex),
                                   static_cast<std::uint16_t>(first_vertex + (vertex + 1 - first_vertex) % 4)});
        surfaces_.vertices.push_back(panel.top_left + offset);
        model.lower = glm::min(model.lower, surfaces_.vertices.back());
        model.upper = glm::max(model.upper, surfaces_.vertices.back());
    }
    if (light_ && (material.flags & bsp::surface::no_light) == 0) bake(face, luxel_grid, panel.normal());
    surfaces_.faces.push_back(face);
    ++model.face_count;
}

void BspBuilder::bake(bsp::Face& face, const Panel& panel, Vec3 normal) {
    const auto light_at = [&](Vec3 offset) {
        return to_luxel(light_(model_origin_ + panel.top_left + offset, normal));
    };
    surfaces_.lighting.put(light_at((panel.right + panel.down) / 2.0F));  // Stands in for the mean.
    face.styles[0] = 0;
    face.light_offset = next_index<std::int32_t>(surfaces_.lighting);
    for (int t = 0; t <= face.luxel_extent.y; ++t) {
        for (int s = 0; s <= face.luxel_extent.x; ++s) {
            const auto steps = glm::normalize(panel.right) * static_cast<float>(s) +
                               glm::normalize(panel.down) * static_cast<float>(t);
            surfaces_.lighting.put(light_at(steps * units_per_luxel));
        }
    }
}

void BspBuilder::add_displacement(const Panel& panel, const SurfaceMaterial& material, int power,
                                  const Displace& displace) {
    // From the top right corner a grid's columns run leftwards and its rows downwards. Its light lies the same way.
    add_face(panel, material, {panel.top_left + panel.right, -panel.right, panel.down});
    surfaces_.faces.back().displacement = next_index<std::int16_t>(surfaces_.displacements);
    surfaces_.displacements.push_back({.start = panel.top_left + panel.right,
                                       .first_vertex = next_index<std::int32_t>(surfaces_.displacement_vertices),
                                       .power = power,
                                       .face = static_cast<std::uint16_t>(surfaces_.faces.size() - 1)});
    const int cells = 1 << power;
    for (int row = 0; row <= cells; ++row) {
        for (int column = 0; column <= cells; ++column) {
            surfaces_.displacement_vertices.push_back(displace(Vec2{cells - column, row} / static_cast<float>(cells)));
        }
    }
}

void BspBuilder::add_box(Vec3 lower, Vec3 upper, const SurfaceMaterial& material) {
    const auto size = upper - lower;
    const Vec3 x{size.x, 0, 0};
    const Vec3 y{0, size.y, 0};
    const Vec3 z{0, 0, size.z};
    for (const auto& panel : {Panel{lower + z, x, -z}, Panel{lower + x + z, y, -z}, Panel{upper, -x, -z},
                              Panel{lower + y + z, -y, -z}, Panel{lower + y + z, x, -y}, Panel{lower, x, y}}) {
        add_panel(panel, material);
    }
}

void BspBuilder::add_brush(const Box& box, std::uint32_t contents) {
    brushes_.push_back({next_index<std::int32_t>(sides_), 6, contents});
    ++leaves_.back().brush_count;
    for (const Vec3 axis : {Vec3{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}) {
        for (const auto& [normal, corner] : {std::pair{axis, box.upper}, {-axis, box.lower}}) {
            sides_.push_back({next_index<std::uint16_t>(surfaces_.planes)});
            surfaces_.planes.push_back({normal, glm::dot(normal, corner), 3});
        }
    }
}

void BspBuilder::add_static_prop(const std::string& model, bsp::StaticPropHead prop) {
    const auto [entry, is_new] = prop_models_.try_emplace(model, next_index<std::uint16_t>(prop_models_));
    if (is_new) {
        prop_model_names_.append(model);
        prop_model_names_.pad_to_multiple(bsp::model_name_size);
    }
    prop.model = entry->second;
    props_.push_back(prop);
}

void BspBuilder::begin_brush_entity(Entity entity) {
    entity.keys.emplace_back("model", fmt::format("*{}", surfaces_.models.size()));
    model_origin_ = to_vector(entity.get("origin"));
    leaves_.push_back({.first_brush = next_index<std::uint16_t>(brushes_)});
    surfaces_.models.push_back({.head_node = next_index<std::int32_t>(surfaces_.models),
                                .first_face = next_index<std::int32_t>(surfaces_.faces)});
    add_entity(std::move(entity));
}

MapImage BspBuilder::build() const {
    using enum bsp::Lump;
    MapImage map;
    map[entities] = entity_lump(entities_);
    map[planes].append(bytes_of(surfaces_.planes));
    map[vertices].append(bytes_of(surfaces_.vertices));
    map[edges].append(bytes_of(surfaces_.edges));
    map[surface_edges].append(bytes_of(surfaces_.surface_edges));
    map[faces].append(bytes_of(surfaces_.faces));
    map[models].append(bytes_of(surfaces_.models));
    map[tex_infos].append(bytes_of(surfaces_.tex_infos));
    map[tex_data].append(bytes_of(surfaces_.tex_data));
    map[displacements].append(bytes_of(surfaces_.displacements));
    map[displacement_vertices].append(bytes_of(surfaces_.displacement_vertices));
    map[lighting].append(surfaces_.lighting);
    if (!brushes_.empty()) {
        for (std::int32_t leaf = 0; leaf < std::ssize(leaves_); ++leaf)
            map[nodes].put(bsp::TreeNode{.children = {~leaf, ~leaf}});
        for (std::size_t brush = 0; brush < brushes_.size(); ++brush)
            map[leaf_brushes].put(static_cast<std::uint16_t>(brush));
        map[visibility].put(std::array<std::uint32_t, 4>{1, 12, 12, 1});  // One cluster, which sees itself.
        map[leaves].append(bytes_of(leaves_));
        map[brushes].append(bytes_of(brushes_));
        map[brush_sides].append(bytes_of(sides_));
    }
    for (const auto& name : surfaces_.material_names) {
        map[texture_name_offsets].put(next_index<std::uint32_t>(map[texture_names]));
        map[texture_names].append(name);
        map[texture_names].put('\0');
    }
    if (!props_.empty()) {
        auto& lump = map.static_props = {.version = 4};
        lump.bytes.put(next_index<std::uint32_t>(prop_models_));
        lump.bytes.append(prop_model_names_);
        lump.bytes.put(std::array{std::uint32_t{0}, next_index<std::uint32_t>(props_)});
        lump.bytes.append(bytes_of(props_));
    }
    archive::ZipWriter zip;
    for (const auto& [path, bytes] : packed_) zip.add(path, bytes);
    map[pakfile] = std::move(zip).finish();
    return map;
}

}  // namespace dh::source::sample
