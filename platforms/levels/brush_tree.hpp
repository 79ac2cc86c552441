#pragma once

#include <set>

#include "platforms/levels/lumps.hpp"

namespace dh::levels {

/// Brushes that are found through the leaves of each model's tree.
struct BrushTree {
    Table planes;
    Table nodes;
    Table leaves;
    Table leaf_brushes;
    Table models;
    Table brushes;
    Table sides;
    bool is_wide = false;
    /// Where a leaf has its first brush.
    std::size_t leaf_offset = 0;
    std::function<level::MaterialId(std::int64_t)> material_of;
    bool is_strata = false;

    [[nodiscard]] std::set<std::int64_t> brushes_of(std::size_t model) const;
    void add_all(Reading& reading, std::string_view entities) const;
};

}  // namespace dh::levels
