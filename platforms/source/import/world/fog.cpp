#include "platforms/source/import/world/fog.hpp"

#include <algorithm>

namespace dh::source {

namespace {

std::optional<scene::Fog> fog_of(const Entity& entity) {
    if (to_int(entity.get("fogenable")) == 0) return std::nullopt;
    return scene::Fog{
        glm::pow(glm::clamp(to_vector(entity.get("fogcolor"), Vec3{255}) / 255.0F, 0.0F, 1.0F), Vec3{2.2F}),
        to_float(entity.get("fogstart")) * meters_per_unit, to_float(entity.get("fogend")) * meters_per_unit,
        std::clamp(to_float(entity.get("fogmaxdensity"), 1), 0.0F, 1.0F)};
}

}  // namespace

void import_fog_and_backdrop(const MapContext& context) {
    const Entity* controller = nullptr;
    for (const auto& entity : context.entities) {
        if (entity.class_name() == "env_fog_controller" && (controller == nullptr || has_flag(entity, 1)))
            controller = &entity;
    }
    if (controller != nullptr) context.scene.fog = fog_of(*controller);
    if (const auto* camera = context.room.camera()) {
        const int scale = to_int(camera->get("scale"));
        context.scene.backdrop = {scene_position(to_vector(camera->get("origin"))),
                                  static_cast<float>(scale > 0 ? scale : 16), fog_of(*camera)};
    }
}

}  // namespace dh::source
