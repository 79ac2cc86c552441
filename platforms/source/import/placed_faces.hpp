#pragma once

#include <optional>
#include <set>
#include <vector>

#include "core/base/warnings.hpp"
#include "core/image/atlas.hpp"
#include "platforms/source/formats/bsp_surfaces.hpp"

namespace dh::source {

/// Where a face's luxels are in the atlas. A face that takes no light has a single white one.
struct Chart {
    image::Corner corner;
    image::Size size{1, 1};
};

/// A face of a model that the map places, and that the compiler did not mark as invisible. It borrows from its
/// `bsp::Surfaces`, in which its texdata index is valid.
struct PlacedFace {
    std::size_t index = 0;
    std::size_t model = 0;
    const bsp::Face* face = nullptr;
    const bsp::TexInfo* tex_info = nullptr;
    std::size_t first_normal_index = 0;
    Chart chart;
};

/// In the order of the models, and each face once.
[[nodiscard]] std::vector<PlacedFace> place_faces(const bsp::Surfaces& surfaces, const std::set<std::size_t>& models,
                                                  Warnings& warnings);

}  // namespace dh::source
