#include "platforms/source/level/level_parts.hpp"

#include "platforms/source/import/space.hpp"

namespace dh::source {

Transform placed_at(Vec3 origin, Vec3 angles) {
    const auto turn = scene_rotation(angles);
    return {origin, {turn.w, source_direction({turn.x, turn.y, turn.z})}};
}

Transform entity_place(const level::Keys& entity) {
    return placed_at(level::vector_in(entity["origin"]), level::vector_in(entity["angles"]));
}

Vec4 placed_plane(const Transform& place, Vec4 plane) {
    const auto normal = place.rotation * Vec3{plane};
    return {normal, plane.w + glm::dot(normal, place.position)};
}

void add_displacement(level::Level& made, const DisplacementGrid& grid, std::span<const Vec3> offsets,
                      level::MaterialId material) {
    std::vector<std::uint32_t> indices;
    grid.triangulate(indices);
    const auto point = [&](std::uint32_t index) { return grid.flat(index) + offsets[index]; };
    for (const auto corners : std::views::chunk(indices, 3))
        made.surfaces.push_back(
            {{point(corners[0]), point(corners[2]), point(corners[1])}, material, level::Surface::Role::ground});
}

void PropSolids::add(std::string_view model, const Transform& place, float scale) {
    const auto stem = std::string{without_suffix(lower(model), ".mdl")};
    const auto [entry, is_new] = models_.try_emplace(stem);
    if (is_new && reading_.wanted.props) {
        if (!files_) files_ = open_files_();
        reading_.progress.warnings().attempt("propUnreadable", stem, [&, &bodies = entry->second] {
            if (const auto found = files_->find(stem + ".phy"))
                bodies = studio::read_phy(found->file.open({}).read_all(), stem);
        });
    }
    // A ragdoll's bodies lie where its bones are.
    if (entry->second.size() != 1) {
        ++reading_.skipped["props"];
        return;
    }
    const auto& body = entry->second.front();
    const auto material = reading_.level.material(stem, [&] { return level::Material{.hint = body.surface}; });
    for (auto hull : body.hulls) {
        hull = geometry::transformed(std::move(hull), place, scale);
        auto& solid = reading_.level.solids.emplace_back(level::Solid{.material = material});
        for (std::size_t at = 0; at + 2 < hull.triangles.size(); at += 3)
            solid.faces.push_back({{hull.points[hull.triangles[at]], hull.points[hull.triangles[at + 1]],
                                    hull.points[hull.triangles[at + 2]]},
                                   material});
    }
}

void PropSolids::add_entity(const level::Keys& entity, const Transform& place) {
    const auto kind = lower(entity["classname"]);
    if (is_one_of(kind, {"prop_static", "prop_dynamic", "prop_dynamic_override"}) && entity["solid"] != "0")
        add(entity["model"], place);
}

}  // namespace dh::source
