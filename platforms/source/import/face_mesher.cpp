#include "platforms/source/import/face_mesher.hpp"

#include <algorithm>

#include "core/geometry/triangulate.hpp"
#include "core/image/channels.hpp"
#include "platforms/source/formats/displacement.hpp"
#include "platforms/source/import/space.hpp"

namespace dh::source {

namespace {

/// The first texture is what the others are painted on.
Vec3 after_first(Vec4 weights) {
    return {weights[1], weights[2], weights[3]};
}

}  // namespace

void FaceMesher::add(const PlacedFace& face, Vec2 mapping_size) {
    surfaces_.read_corners(*face.face, corners_);
    vertices_.clear();
    triangles_.clear();
    auto normal = direction_or(checked_at(surfaces_.planes, face.face->plane, "plane").normal, {0, 0, 1});
    // A few faces lie on the back of their plane, and the game goes by their winding.
    if (glm::dot(normal, geometry::area_normal(corners_)) > 0) normal = -normal;
    if (face.face->displacement < 0) {
        mesh_polygon(face, normal);
    } else {
        mesh_displacement(face, normal);
    }

    const auto is_finite = [](const Vertex& v) {
        return std::isfinite(glm::dot(v.position, v.position) + v.texel.x + v.texel.y + v.luxel.x + v.luxel.y +
                             glm::dot(v.blend, v.blend));
    };
    if (!std::ranges::all_of(vertices_, is_finite))
        throw Error{Code::file_damaged, "A face has values that are no numbers."};
    if (const auto scale = channels_.triplanar_scale) project_along_axes(*scale * meters_per_unit);
    if (!triangles_.empty()) append(face.chart, channels_.triplanar_scale ? Vec2{1} : mapping_size);
}

Vec3 FaceMesher::smoothed_normal(std::size_t normal_index, Vec3 flat) const {
    const auto& indices = surfaces_.normal_indices;
    if (normal_index >= indices.size() || indices[normal_index] >= surfaces_.normals.size()) return flat;
    const auto normal = direction_or(surfaces_.normals[indices[normal_index]], flat);
    return glm::dot(normal, flat) > 0 ? normal : flat;
}

void FaceMesher::mesh_polygon(const PlacedFace& face, Vec3 normal) {
    // Compilers leave junk in the lightmap projection of a face that takes no light.
    const bool is_lit = face.chart.size.area() > 1;
    for (const auto& corner : corners_) {
        vertices_.push_back({corner, smoothed_normal(face.first_normal_index + vertices_.size(), normal),
                             face.tex_info->texture.of(corner),
                             is_lit ? face.tex_info->lightmap.of(corner) - Vec2{face.face->luxel_origin} : Vec2{0}});
    }
    geometry::triangulate(corners_, -normal, triangles_);
}

void FaceMesher::mesh_displacement(const PlacedFace& face, Vec3 normal) {
    const auto& displacement = checked_at(surfaces_.displacements, face.face->displacement, "displacement");
    const DisplacementGrid grid{corners_, displacement.start, displacement.power};
    const auto offsets = checked_range(surfaces_.displacement_vertices, displacement.first_vertex, grid.point_count(),
                                       "displacement vertex");

    // The grid spans the face's lightmap from corner to corner, whatever the texinfo says.
    const Vec2 last_luxel{face.chart.size.width - 1, face.chart.size.height - 1};
    const auto& blends = surfaces_.multiblends;
    const auto weights = blends.empty() ? std::span<const Vec4>{} : blends[face.face->displacement];
    for (const auto& offset : offsets) {
        const auto flat = grid.flat(vertices_.size());
        vertices_.push_back(
            {.position = flat + offset.direction * offset.distance,
             .texel = face.tex_info->texture.of(flat),
             .luxel = grid.along(vertices_.size()) * last_luxel,
             .blend = weights.empty() ? Vec3{offset.alpha / 255, 0, 0} : after_first(weights[vertices_.size()])});
    }

    grid.triangulate(triangles_);
    for (std::size_t first = 0; first < triangles_.size(); first += 3) {
        auto& a = vertices_[triangles_[first]];
        auto& b = vertices_[triangles_[first + 1]];
        auto& c = vertices_[triangles_[first + 2]];
        const auto area = triangle_normal(a.position, c.position, b.position);
        for (auto* vertex : {&a, &b, &c}) vertex->normal += area;
    }
    for (auto& vertex : vertices_) vertex.normal = direction_or(vertex.normal, normal);
}

/// The shader blends three projections by the normal. Each triangle here takes the one that weighs most on it.
void FaceMesher::project_along_axes(float tiles_per_unit) {
    const auto shared = std::exchange(vertices_, {});
    std::vector<std::array<std::optional<std::uint32_t>, 3>> copies(shared.size());
    for (std::size_t first = 0; first < triangles_.size(); first += 3) {
        const auto corners = std::span{triangles_}.subspan(first, 3);
        const auto at = [&](std::size_t corner) { return shared[corners[corner]].position; };
        const auto facing = glm::abs(triangle_normal(at(0), at(1), at(2)));
        const std::size_t axis = facing.z >= std::max(facing.x, facing.y) ? 2 : facing.y >= facing.x ? 1 : 0;
        for (auto& corner : corners) {
            auto& copy = copies[corner][axis];
            if (!copy) {
                copy = static_cast<std::uint32_t>(vertices_.size());
                auto& vertex = vertices_.emplace_back(shared[corner]);
                const auto tiles = vertex.position * tiles_per_unit;
                vertex.texel = std::array{Vec2{tiles.z, tiles.y}, Vec2{tiles.x, tiles.z}, Vec2{tiles.x, tiles.y}}[axis];
            }
            corner = *copy;
        }
    }
}

void FaceMesher::append(const Chart& chart, Vec2 mapping_size) {
    const auto first = static_cast<std::uint32_t>(primitive_.positions.size());
    for (std::size_t corner = 0; corner < triangles_.size(); corner += 3) {
        for (const std::size_t turned : {0, 2, 1}) primitive_.indices.push_back(first + triangles_[corner + turned]);
    }

    const Vec2 first_centre = Vec2{chart.corner.x, chart.corner.y} + 0.5F;
    const Vec2 last_luxel{chart.size.width - 1, chart.size.height - 1};
    for (const auto& vertex : vertices_) {
        primitive_.positions.push_back(scene_position(vertex.position));
        primitive_.normals.push_back(scene_direction(vertex.normal));
        primitive_.uvs.push_back(vertex.texel / mapping_size);
        if (const auto atlas = channels_.atlas) {
            const auto texel = first_centre + glm::clamp(vertex.luxel, Vec2{-0.5F}, last_luxel + 0.5F);
            primitive_.lightmap_uvs.push_back(texel / Vec2{atlas->width, atlas->height});
        }
        if (channels_.blend_weights) primitive_.blend_weights.push_back(image::data_pixel(vertex.blend));
    }
}

}  // namespace dh::source
