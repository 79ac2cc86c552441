#include <glm/common.hpp>

#include <unordered_set>

#include "platforms/source/vmf/map.hpp"

namespace dh::source::vmf {

std::vector<Limit> limits_of(const Map& map) {
    std::uint64_t brushes = 0;
    std::uint64_t entities = 0;
    std::uint64_t models = 0;
    std::uint64_t reach = 0;
    std::unordered_set<std::int64_t> planes;
    for (const auto& entity : map.entities) {
        // The compiler takes detail into the world.
        const bool is_kept = entity.kind != "func_detail";
        entities += is_kept ? 1 : 0;
        models += is_kept && !entity.solids.empty() ? 1 : 0;
        brushes += entity.solids.size();
        for (const auto& solid : entity.solids) {
            for (const auto corner : {solid.box.lower, solid.box.upper}) {
                for (int axis = 0; axis < 3; ++axis) {
                    reach = std::max<std::uint64_t>(reach, std::abs(corner[axis]));
                    planes.insert(3LL * corner[axis] + axis);
                    if (const auto origin = entity.origin) planes.insert(3LL * (corner - *origin)[axis] + axis);
                }
            }
        }
    }
    // It stores each plane facing both ways.
    return {{"brushes", brushes, 8192},   {"sides", 6 * brushes, 65536}, {"planes", 2 * planes.size(), 65536},
            {"entities", entities, 2048}, {"models", models, 1024},      {"coordinates", reach, 16384}};
}

}  // namespace dh::source::vmf
