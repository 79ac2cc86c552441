#include "platforms/source/compile/limits.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "platforms/source/compile/description.hpp"

namespace dh::source::compile {

void check_limits(const Description& model) {
    const auto require = [&](std::size_t count, std::size_t most, std::string_view what) {
        if (count > most)
            throw Error{Code::limit_exceeded, "{} has {} {}; the engine's limit is {}.", model.name, count, what, most};
    };
    require(model.name.size(), limit::name_length, "letters in its name");
    require(model.bones.size(), limit::bones, "bones");
    require(model.materials.size(), limit::materials, "materials");
    require(model.controllers.size(), limit::controllers, "flex controllers");
    require(model.flex_names.size(), limit::flex_names, "flexes");
    require(model.physics.solids.size(), limit::solids, "solids");
    require(model.lod_distances.size(), limit::lods, "levels of detail");
    model.for_each_mesh([&](const Mesh& mesh) {
        for (const auto& flex : mesh.flexes) {
            if (std::ranges::any_of(flex.deltas, [](const FlexDelta& delta) {
                    return glm::any(glm::greaterThanEqual(glm::abs(delta.position), Vec3{limit::flex_reach}));
                }))
                throw Error{Code::limit_exceeded,
                            "The flex {} moves a vertex by {} units or more along an axis, which the engine cannot.",
                            model.flex_names[flex.name], limit::flex_reach};
        }
    });
}

}  // namespace dh::source::compile
