#include "core/level/partition.hpp"

#include <algorithm>

namespace dh::level {

void for_each_leaf(const Box& bounds, std::int32_t root, const std::function<Split(std::int32_t)>& split_of,
                   const std::function<void(std::int32_t, Solid)>& visit, const std::stop_token& stop) {
    constexpr std::size_t most_visits = 4 << 20;
    std::vector<std::tuple<std::int32_t, std::size_t, Solid>> waiting;
    std::vector<std::int32_t> above;
    const auto enter = [&](std::int32_t child, std::span<const Side> sides) {
        if (auto solid = solid_behind(sides)) waiting.emplace_back(child, above.size(), std::move(*solid));
    };
    enter(root, sides_of(bounds, Level::hidden_material));
    for (std::size_t visits = 0; !waiting.empty(); ++visits) {
        throw_if_canceled(stop);
        auto [node, depth, solid] = std::move(waiting.back());
        waiting.pop_back();
        above.resize(depth);
        if (visits == most_visits || std::ranges::contains(above, node))
            throw Error{Code::file_damaged, "The level is damaged: its tree has a cycle."};
        above.push_back(node);
        if (node < 0) {
            visit(node, std::move(solid));
            continue;
        }
        const auto [plane, front, back] = split_of(node);
        std::vector<Side> sides{{plane, Level::hidden_material}};
        for (const auto& own : solid.planes) sides.push_back({own, Level::hidden_material});
        enter(back, sides);
        sides.front().plane = -plane;
        enter(front, sides);
    }
}

}  // namespace dh::level
