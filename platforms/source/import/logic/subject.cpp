#include "platforms/source/import/logic/subject.hpp"

#include "platforms/source/import/world/brushes.hpp"

namespace dh::source {

Vec3 Subject::color(std::string_view key, Vec3 usual) const {
    return glm::clamp(to_vector(entity.get(key), usual * 255.0F) / 255.0F, 0.0F, 1.0F);
}

Vec3 Subject::direction(std::string_view key) const {
    const auto angles = entity.get(key).empty() ? angles_of(entity) : to_vector(entity.get(key));
    const auto exact = glm::conjugate(node.rotation) * scene_rotation(angles) * Vec3{1, 0, 0};
    // A right angle's rounding would add the other sides of a brush to its travel.
    return glm::mix(exact, Vec3{0}, glm::lessThan(glm::abs(exact), Vec3{1e-6F}));
}

logic::Ref Subject::ref(std::string_view key) const {
    if (auto special = special_target(entity.get(key)); !special.empty()) return special;
    const auto named = context.index.named(entity.get(key));
    return named.empty() ? "" : context.map.scene.nodes[named.front()].id;
}

std::vector<logic::Ref> Subject::ids_of(std::span<const std::size_t> nodes) const {
    std::vector<logic::Ref> ids(nodes.size());
    std::ranges::transform(nodes, ids.begin(), [&](std::size_t index) { return context.map.scene.nodes[index].id; });
    return ids;
}

logic::SoundName Subject::sound(std::string_view key, const std::string& usual) const {
    auto name = context.sounds.add(entity.get(key));
    return name.empty() && !usual.empty() ? context.sounds.add_usual(usual) : name;
}

Box Subject::bounds() const {
    if (prop != nullptr) return context.props.shapes[prop->model].hull;
    const auto* model = brush_model ? &context.map.surfaces.models[*brush_model] : nullptr;
    return model != nullptr && is_finite(model->lower) && is_finite(model->upper)
               ? scene_box({model->lower, model->upper})
               : Box{Vec3{0}, Vec3{0}};
}

scene::Hulls Subject::hulls() const {
    if (prop != nullptr) return context.props.shapes[prop->model].posed_solids;
    std::vector<geometry::Hull> hulls;
    for (auto& [brush, hull] : brush_model ? brush_hulls(context.map, *brush_model, ~0U) : std::vector<BrushHull>{})
        hulls.push_back(std::move(hull));
    return scene::share(std::move(hulls));
}

void Subject::need_shape() const {
    if (!node.colliders.empty()) return;
    auto shape = hulls();
    if (!shape && bounds().size() != Vec3{0}) shape = scene::share({geometry::box_hull(bounds())});
    if (shape) node.colliders.push_back({scene::ColliderKind::trigger, std::move(shape)});
}

}  // namespace dh::source
