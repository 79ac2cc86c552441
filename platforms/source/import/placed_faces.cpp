#include "platforms/source/import/placed_faces.hpp"

namespace dh::source {

namespace {

constexpr std::uint32_t undrawn = bsp::surface::sky | bsp::surface::sky_2d | bsp::surface::trigger |
                                  bsp::surface::no_draw | bsp::surface::hint | bsp::surface::skip;

}  // namespace

std::vector<PlacedFace> place_faces(const bsp::Surfaces& surfaces, const std::set<std::size_t>& models,
                                    Warnings& warnings) {
    std::vector<std::size_t> first_normal_indices{0};
    for (const auto& face : surfaces.faces) {
        first_normal_indices.push_back(first_normal_indices.back() + std::max<std::int16_t>(face.edge_count, 0));
    }

    std::vector<PlacedFace> placed;
    std::vector<bool> is_taken(surfaces.faces.size());
    for (const auto model : models) {
        std::span<const bsp::Face> faces;
        warnings.attempt("badGeometry", fmt::format("model {}", model), [&] {
            faces = checked_range(surfaces.faces, surfaces.models[model].first_face, surfaces.models[model].face_count,
                                  "face");
        });
        for (const auto& face : faces) {
            const auto index = static_cast<std::size_t>(&face - surfaces.faces.data());
            if (is_taken[index]) break;
            is_taken[index] = true;
            if (face.tex_info < 0) continue;
            warnings.attempt("badGeometry", "faces", [&] {
                const auto& tex_info = checked_at(surfaces.tex_infos, face.tex_info, "texinfo");
                if ((tex_info.flags & undrawn) != 0) return;
                std::ignore = checked_at(surfaces.tex_data, tex_info.tex_data, "texdata");
                placed.push_back({index, model, &face, &tex_info, first_normal_indices[index]});
            });
        }
    }
    return placed;
}

}  // namespace dh::source
