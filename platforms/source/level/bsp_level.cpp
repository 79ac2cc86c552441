#include "core/archive/zip.hpp"
#include "platforms/source/formats/bsp_static_props.hpp"
#include "platforms/source/import/world/sky_room.hpp"
#include "platforms/source/level/level_parts.hpp"

namespace dh::source {

namespace {

class BspLevelReader {
public:
    explicit BspLevelReader(level::Reading& reading) : reading_(reading) {}

    void read() {
        reading_.kind = "Source BSP";
        const auto entities = level::entities_in(chars_of(text_), reading_.progress.warnings());
        reading_.add_entities(entities, [&](std::size_t model, const level::Keys& entity) {
            for (const auto brush : tree_.brushes_of(model))
                add_brush(checked_at(tree_.brushes, static_cast<std::int64_t>(brush), "brush"), entity_place(entity));
        });
        for (const auto& face : surfaces_.faces) {
            if (face.displacement >= 0) add_displaced(face);
        }
        PropSolids props{
            reading_, [&] {
                if (map_.size_of(bsp::Lump::pakfile) == 0) return reading_.content();
                return reading_.content().with_in_front(
                    {.name = "pakfile", .files = std::make_shared<archive::Zip>(map_.open(bsp::Lump::pakfile))});
            }};
        const auto fixed = bsp::read_static_props(map_);
        for (const auto& prop : fixed.props) {
            if (prop.solid != 0) props.add(fixed.models[prop.model], placed_at(prop.origin, prop.angles), prop.scale);
        }
        for (const auto& entity : entities) props.add_entity(entity, entity_place(entity));

        const auto owned = owned_entities(entities);
        const SkyRoom room{tree_, owned};
        if (!reading_.wanted.skybox) reading_.drop("skybox", [&](const Box& box) { return room.holds(box); });
    }

private:
    level::MaterialId material_of(std::int16_t number) {
        if (number < 0) return level::Level::hidden_material;
        const auto& info = checked_at(surfaces_.tex_infos, number, "texinfo");
        if (info.tex_data < 0) return level::Level::hidden_material;
        const auto id = reading_.texture(lower(checked_at(surfaces_.material_names, info.tex_data, "material")));
        // The compiler makes up a grey for a texture that it could not find.
        if (const auto mean = surfaces_.tex_data[info.tex_data].reflectivity; mean != Vec3{0} && mean != Vec3{0.2F})
            reading_.level.materials[id].color = level::known_color(mean);
        return id;
    }

    void add_brush(const bsp::Brush& brush, const Transform& place) {
        std::vector<level::Side> sides;
        for (const auto& side : checked_range(tree_.sides, brush.first_side, brush.side_count, "side")) {
            const auto& plane = checked_at(surfaces_.planes, side.plane, "plane");
            if (side.is_bevel == 0)
                sides.push_back({placed_plane(place, {plane.normal, plane.distance}), material_of(side.tex_info)});
        }
        reading_.add_brush(sides, level::substance_of_contents(brush.contents, true));
    }

    void add_displaced(const bsp::Face& face) {
        const auto& displacement = checked_at(surfaces_.displacements, face.displacement, "displacement");
        level::Polygon corners;
        surfaces_.read_corners(face, corners);
        const DisplacementGrid grid{corners, displacement.start, displacement.power};
        std::vector<Vec3> offsets;
        for (const auto& vertex : checked_range(surfaces_.displacement_vertices, displacement.first_vertex,
                                                grid.point_count(), "displacement vertex"))
            offsets.push_back(vertex.direction * vertex.distance);
        add_displacement(reading_.level, grid, offsets, material_of(face.tex_info));
    }

    level::Reading& reading_;
    bsp::File map_{reading_.file, reading_.progress.stop()};
    bsp::Surfaces surfaces_ = bsp::read_surfaces(map_);
    bsp::Tree tree_{map_, surfaces_};
    Buffer text_ = map_.read(bsp::Lump::entities);
};

}  // namespace

void read_bsp_level(level::Reading& reading) {
    BspLevelReader{reading}.read();
}

}  // namespace dh::source
