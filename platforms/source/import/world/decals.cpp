#include "platforms/source/import/world/decals.hpp"

#include <algorithm>

#include "core/geometry/clip.hpp"
#include "platforms/source/formats/bsp_extras.hpp"
#include "platforms/source/import/face_mesher.hpp"
#include "platforms/source/import/world/effect_material.hpp"

namespace dh::source {

namespace {

/// From the surface, so that viewers without a depth bias draw it in front.
constexpr float decal_lift = 0.15F * meters_per_unit;
/// The game looks this far round an `infodecal` for surfaces.
constexpr float decal_reach = 5;

struct DecalCorner {
    Vec3 position;
    Vec3 normal;
    Vec2 lightmap_uv;
    /// In the decal's plane.
    Vec2 place;
};

using Quad = std::array<Vec2, 4>;

float cross_of(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// Lays a triangle of a decal, with corners at `places` and `uvs`, on a triangle of a surface.
void stamp(std::vector<DecalCorner> polygon, std::array<Vec2, 3> places, std::array<Vec2, 3> uvs, float lift,
           bool is_lit, scene::Primitive& out) {
    const float area = cross_of(places[1] - places[0], places[2] - places[0]);
    if (!std::isnormal(area)) return;
    const auto share_of = [&](std::size_t corner, Vec2 place) {
        return cross_of(places[(corner + 1) % 3] - place, places[(corner + 2) % 3] - place) / area;
    };
    const auto mix = [](const DecalCorner& a, const DecalCorner& b, float share) {
        return DecalCorner{glm::mix(a.position, b.position, share), glm::mix(a.normal, b.normal, share),
                           glm::mix(a.lightmap_uv, b.lightmap_uv, share), glm::mix(a.place, b.place, share)};
    };
    for (std::size_t corner = 0; corner < 3; ++corner)
        geometry::clip(polygon, [&](const DecalCorner& one) { return -share_of(corner, one.place); }, mix);
    const auto is_sound = [&](const DecalCorner& one) {
        return is_finite(one.position) && is_finite({share_of(0, one.place), share_of(1, one.place), 0});
    };
    if (polygon.size() < 3 || !std::ranges::all_of(polygon, is_sound)) return;

    const auto first = static_cast<std::uint32_t>(out.positions.size());
    for (std::uint32_t last = 2; last < polygon.size(); ++last)
        out.indices.insert(out.indices.end(), {first, first + last - 1, first + last});
    for (const auto& [position, normal, lightmap_uv, place] : polygon) {
        out.positions.push_back(position + out.normals.emplace_back(direction_or(normal, {0, 1, 0})) * lift);
        out.uvs.push_back(uvs[0] * share_of(0, place) + uvs[1] * share_of(1, place) + uvs[2] * share_of(2, place));
        if (is_lit) out.lightmap_uvs.push_back(lightmap_uv);
    }
}

struct Decal {
    Vec3 origin;
    Vec3 u_axis;
    Vec3 v_axis;
    Quad places;
    Quad uvs;
    float lift = decal_lift;
};

/// With the places of its vertices in the decal's plane as its UVs. A displacement's are those from before it was
/// displaced.
scene::Primitive mesh_under(const Decal& decal, PlacedFace face, const MapContext& context) {
    auto mapping = *face.tex_info;
    mapping.texture = {{decal.u_axis, -glm::dot(decal.u_axis, decal.origin)},
                       {decal.v_axis, -glm::dot(decal.v_axis, decal.origin)}};
    face.tex_info = &mapping;
    const auto& light = context.scene.lightmap;
    scene::Primitive mesh;
    context.progress.warnings().attempt("badGeometry", "faces", [&] {
        FaceMesher{context.surfaces, {light ? std::optional{light->atlas.size} : std::nullopt}, mesh}.add(face,
                                                                                                          Vec2{1});
    });
    return mesh;
}

void lay(const Decal& decal, const scene::Primitive& surface, scene::Primitive& out) {
    const bool is_lit = !surface.lightmap_uvs.empty();
    for (auto rest = std::span{surface.indices}; !rest.empty(); rest = rest.subspan(3)) {
        std::vector<DecalCorner> triangle;
        for (const auto vertex : rest.first(3))
            triangle.push_back({surface.positions[vertex], surface.normals[vertex],
                                is_lit ? surface.lightmap_uvs[vertex] : Vec2{0}, surface.uvs[vertex]});
        for (const std::size_t half : {1, 2})
            stamp(triangle, {decal.places[0], decal.places[half], decal.places[half + 1]},
                  {decal.uvs[0], decal.uvs[half], decal.uvs[half + 1]}, decal.lift, is_lit, out);
    }
}

Decal decal_of(const bsp::Overlay& overlay) {
    const auto& corners = overlay.corners;
    const auto u_axis = direction_or({corners[0].z, corners[1].z, corners[2].z}, {1, 0, 0});
    const auto v_axis =
        direction_or(glm::cross(overlay.normal, u_axis), {0, 1, 0}) * (corners[3].z == 1 ? -1.0F : 1.0F);
    const auto [u, v] = std::pair{overlay.u_range, overlay.v_range};
    return {overlay.origin,
            u_axis,
            v_axis,
            {corners[0], corners[1], corners[2], corners[3]},
            {Vec2{u[0], v[0]}, {u[0], v[1]}, {u[1], v[1]}, {u[1], v[0]}},
            decal_lift * static_cast<float>(1 + (overlay.face_count >> 14))};
}

/// Upright on a wall; on a floor its right is east.
Decal decal_on(Vec3 origin, Vec3 normal, Vec2 size) {
    const bool is_floor = std::abs(normal.z) > 0.707F;
    const auto down = is_floor ? glm::normalize(glm::cross(Vec3{1, 0, 0}, normal))
                               : glm::normalize(normal * normal.z - Vec3{0, 0, 1});
    const auto half = size / 2.0F;
    return {origin,
            glm::cross(normal, down),
            down,
            {-half, {-half.x, half.y}, half, {half.x, -half.y}},
            {Vec2{0, 0}, {0, 1}, {1, 1}, {1, 0}}};
}

/// The faces that take decals, each with its bounds in its own frame.
class DecalSurfaces {
public:
    explicit DecalSurfaces(const MapContext& context) : context_(context) {
        std::map<std::size_t, Transform> frames;
        for (std::size_t index = 0; index < context.nodes.size(); ++index) {
            const auto& node = context.scene.nodes[index];
            if (const auto model = context.nodes[index].model; model && node.visible) frames[*model] = node.transform();
        }
        for (const auto& face : context.faces) {
            if (!frames.contains(face.model) ||
                (face.tex_info->flags & (bsp::surface::water | bsp::surface::no_decals)) != 0)
                continue;
            const auto mesh = mesh_under({}, face, context);
            if (!mesh.positions.empty())
                faces_.push_back(
                    {&face, Box::around(mesh.positions), frames[face.model], frames[face.model].inverse()});
        }
    }

    /// In the world's frame.
    [[nodiscard]] scene::Primitive cut(Vec3 position, Vec2 size) const {
        scene::Primitive out;
        for (const auto& [face, box, frame, inverse] : faces_) {
            const auto local = inverse * position;
            if (!box.grown((glm::length(size) / 2 + decal_reach) * meters_per_unit).holds({local, local})) continue;
            const auto origin = source_position(local);
            const auto& plane = context_.surfaces.planes[face->face->plane];
            const bool is_displaced = face->face->displacement >= 0;
            if (is_displaced ? !box.grown(decal_reach * meters_per_unit).holds({local, local})
                             : std::abs(glm::dot(plane.normal, origin) - plane.distance) > decal_reach)
                continue;
            const auto decal = decal_on(origin, direction_or(plane.normal, {0, 0, 1}), size);
            auto surface = mesh_under(decal, *face, context_);
            for (std::size_t vertex = 0; vertex < surface.positions.size(); ++vertex) {
                const auto offset = source_position(surface.positions[vertex]) - origin;
                surface.uvs[vertex] = {glm::dot(offset, decal.u_axis), glm::dot(offset, decal.v_axis)};
                surface.positions[vertex] = frame * surface.positions[vertex];
                surface.normals[vertex] = frame.rotation * surface.normals[vertex];
            }
            lay(decal, surface, out);
        }
        return out;
    }

private:
    struct Surface {
        const PlacedFace* face;
        Box box;
        Transform frame;
        Transform inverse;
    };

    const MapContext& context_;
    std::vector<Surface> faces_;
};

}  // namespace

void import_overlays(const MapContext& context, Counts& counts) {
    const auto overlays = context.map.records<bsp::Overlay>(bsp::Lump::overlays);
    if (overlays.empty()) return;
    const auto& surfaces = context.surfaces;
    std::vector<const PlacedFace*> by_index(surfaces.faces.size());
    for (const auto& face : context.faces) by_index[face.index] = &face;
    std::vector<PlacedFace> wearers;
    for (const auto& overlay : overlays) {
        const auto& tex_info = checked_at(surfaces.tex_infos, overlay.tex_info, "texinfo");
        std::ignore = checked_at(surfaces.tex_data, tex_info.tex_data, "texdata");
        wearers.push_back({.tex_info = &tex_info});
    }
    const auto slots = import_map_materials(surfaces, wearers, context.files, context.materials, context.progress);

    std::array<std::map<scene::MaterialId, scene::Primitive>, 2> in_world_and_backdrop;
    for (std::size_t index = 0; index < overlays.size(); ++index) {
        const auto& overlay = overlays[index];
        const auto material = slots[wearers[index].tex_info->tex_data].material;
        if (!material || !is_finite({overlay.u_range, 0}) || !is_finite({overlay.v_range, 0})) continue;
        auto& out = in_world_and_backdrop[context.room.holds(overlay.origin) ? 1 : 0][*material];
        out.material = *material;
        const auto before = out.indices.size();
        const auto decal = decal_of(overlay);
        for (const auto face :
             std::span{overlay.faces}.first(std::min<std::size_t>(overlay.face_count & 0x3fff, overlay.faces.size()))) {
            if (const auto* placed = checked_at(by_index, face, "face"))
                lay(decal, mesh_under(decal, *placed, context), out);
        }
        ++counts[out.indices.size() > before ? "overlays" : "overlaysOnNothing"];
    }
    for (const bool in_backdrop : {false, true}) {
        std::vector<scene::Primitive> primitives;
        for (auto& [material, primitive] : in_world_and_backdrop[in_backdrop ? 1 : 0]) {
            if (!primitive.indices.empty()) primitives.push_back(std::move(primitive));
        }
        if (primitives.empty()) continue;
        auto& node = context.add_node(in_backdrop ? "backdrop_overlays" : "overlays");
        node.in_backdrop = in_backdrop;
        context.give_mesh(node, std::move(primitives));
    }
}

void import_decals(const MapContext& context, Counts& counts) {
    EffectMaterials materials{context};
    std::optional<DecalSurfaces> surfaces;
    context.for_each_entity([&](const Entity& entity, scene::Node& node) {
        if (entity.class_name() != "infodecal" || node.mesh) return;
        const auto material = materials.add(entity.get("texture"), EffectLook::decal);
        if (!material) {
            ++counts["withoutMaterial"];
            return;
        }
        if (!surfaces) surfaces.emplace(context);
        auto primitive = surfaces->cut(node.position, material->size);
        ++counts[primitive.indices.empty() ? "decalsOnNothing" : "decals"];
        if (primitive.indices.empty()) return;
        primitive.material = material->id;
        for (auto& position : primitive.positions) position -= node.position;
        node.rotation = no_rotation;
        node.visible = entity.get("targetname").empty();
        context.give_mesh(node, {std::move(primitive)});
    });
}

}  // namespace dh::source
