#include "platforms/levels/brush_tree.hpp"

namespace dh::levels {

std::set<std::int64_t> BrushTree::brushes_of(std::size_t model) const {
    std::set<std::int64_t> found;
    std::set<std::int32_t> seen;
    for (std::vector waiting{models.at<std::int32_t>(static_cast<std::int64_t>(model), 36)}; !waiting.empty();) {
        const auto node = waiting.back();
        waiting.pop_back();
        if (!seen.insert(node).second) continue;
        if (node >= 0) {
            waiting.insert(waiting.end(), {nodes.at<std::int32_t>(node, 4), nodes.at<std::int32_t>(node, 8)});
            continue;
        }
        for (const auto at : numbers_from(index_at(leaves, ~node, leaf_offset, 0, is_wide),
                                          index_at(leaves, ~node, leaf_offset, 1, is_wide)))
            found.insert(index_at(leaf_brushes, at, 0, 0, is_wide));
    }
    return found;
}

void BrushTree::add_all(Reading& reading, std::string_view entities) const {
    reading.add_entities(entities, [&](std::size_t model, const level::Keys& entity) {
        const auto origin = level::vector_in(entity["origin"]);
        for (const auto brush : brushes_of(model)) {
            const auto [first, count, contents] = brushes.at<std::array<std::int32_t, 3>>(brush);
            std::vector<level::Side> own;
            for (const auto side : numbers_from(first, count)) {
                const auto info = index_at(sides, side, 0, 1, is_wide);
                own.push_back({moved(planes.at<Vec4>(index_at(sides, side, 0, 0, is_wide)), origin),
                               info < 0 || info == UINT16_MAX ? level::Level::hidden_material : material_of(info)});
            }
            reading.add_brush(own, level::substance_of_contents(contents, is_strata));
        }
    });
}

}  // namespace dh::levels
