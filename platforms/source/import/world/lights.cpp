#include "platforms/source/import/world/lights.hpp"

#include <algorithm>

#include "platforms/source/formats/bsp_extras.hpp"
#include "platforms/source/import/light_styles.hpp"

namespace dh::source {

namespace {

using LightType = bsp::WorldLight::Type;

/// In luxels.
constexpr float faintest_light = 0.005F;

Quat shining_along(Vec3 direction) {
    const auto along = direction_or(scene_direction(direction), {0, -1, 0});
    return glm::quatLookAtRH(along, std::abs(along.y) < 0.99F ? Vec3{0, 1, 0} : Vec3{1, 0, 0});
}

float peak_of(Vec3 color) {
    return std::max({color.r, color.g, color.b});
}

void shape_lamp(scene::Light& light, const bsp::WorldLight& stored) {
    constexpr float farthest = 32768;
    // The compiler scales a light so that, whatever its falloff, it is as bright at this distance.
    constexpr float reference = 100;
    const auto falloff =
        stored.type == LightType::surface || !is_finite(stored.attenuation) || peak_of(stored.attenuation) <= 0
            ? Vec3{0, 0, 1}
            : glm::max(stored.attenuation, 0.0F);
    light.is_physical = falloff[0] == 0 && falloff[1] == 0;
    const float spare = std::max(0.0F, light.intensity / faintest_light - falloff[0]);
    const float divisor = falloff[1] + std::sqrt(falloff[1] * falloff[1] + 4 * falloff[2] * spare);
    const float reach = divisor > 0 ? std::min(farthest, 2 * spare / divisor) : farthest;
    light.range = std::max(1.0F, stored.radius > 0 ? std::min(stored.radius, reach) : reach) * meters_per_unit;
    light.intensity *= meters_per_unit * meters_per_unit * reference * reference /
                       std::max(1e-6F, glm::dot(falloff, Vec3{1, reference, reference * reference}));
    if (stored.type != LightType::spot || !is_finite({stored.cone, 0})) return;
    light.kind = scene::Light::Kind::spot;
    const auto angles = glm::acos(glm::clamp(stored.cone, 1e-3F, 1.0F));
    light.outer_cone = std::max(angles[1], 0.01F);
    light.inner_cone = std::min(angles[0], 0.99F * light.outer_cone);
}

bsp::WorldLight sun_of(const Entity& entity) {
    const auto words = split(entity.get("_light"), " ");
    const float brightness = words.size() > 3 ? to_float(words[3]) / 255 : 1;
    const auto angles = angles_of(entity);
    const float own_pitch = to_float(entity.get("pitch"));
    const auto [pitch, yaw] = std::pair{glm::radians(own_pitch != 0 ? own_pitch : angles[0]), glm::radians(angles[1])};
    return {.intensity = glm::pow(glm::max(to_vector(entity.get("_light")) / 255.0F, 0.0F), Vec3{2.2F}) * brightness,
            .normal = {std::cos(yaw) * std::cos(pitch), std::sin(yaw) * std::cos(pitch), std::sin(pitch)},
            .type = LightType::sun};
}

/// The report's word for why a light is left out, or null.
const char* why_left_out(const bsp::WorldLight& light, const MapContext& context, bool has_sun) {
    const bool is_sane = is_finite(light.origin) && is_finite(light.intensity) && peak_of(light.intensity) > 0;
    if (!is_sane) return "givingNoLight";
    if (light.type == LightType::sun) return has_sun ? "furtherSuns" : nullptr;
    if (light.type != LightType::point && light.type != LightType::spot &&
        (light.type != LightType::surface || (light.is_in_ambient & 1) != 0))
        return "inTheProbes";
    return context.room.holds(light.origin) ? "inTheSkybox" : nullptr;
}

}  // namespace

std::string import_lights(const MapContext& context, Counts& counts) {
    auto lights = bsp::read_world_lights(context.map, context.surfaces.is_hdr);
    const auto environment = std::ranges::find(context.entities, "light_environment", &Entity::class_name);
    if (lights.empty() && environment != context.entities.end()) lights.push_back(sun_of(*environment));

    context.progress.expect_items(lights.size());
    for (std::size_t index = 0; index < lights.size(); ++index) {
        context.progress.item_done();
        const auto& stored = lights[index];
        if (const auto* why = why_left_out(stored, context, counts["suns"] > 0)) {
            ++counts[why];
            continue;
        }
        const bool is_sun = stored.type == LightType::sun;
        const float peak = peak_of(stored.intensity);
        scene::Light light{is_sun ? scene::Light::Kind::sun : scene::Light::Kind::point,
                           glm::max(stored.intensity, 0.0F) / peak, peak};
        if (!is_sun) shape_lamp(light, stored);
        if (is_sun) light.intensity *= context.scene.light_intensity;
        if (stored.style >= first_switched_style && stored.style < std::ssize(context.brightness))
            light.style = stored.style;

        auto& node = context.add_node(is_sun ? "sun" : fmt::format("light{}", index));
        node.position = scene_position(stored.origin);
        if (light.kind != scene::Light::Kind::point) node.rotation = shining_along(stored.normal);
        node.visible = context.brightness[light.style.value_or(0)] > 0;
        node.light = light;
        ++counts[is_sun ? "suns" : "lamps"];
        counts["startingDark"] += node.visible ? 0 : 1;
        counts["withOtherFalloff"] += light.is_physical ? 0 : 1;
    }
    return counted(counts["lamps"], "lamp") + (counts["suns"] > 0 ? " and the sun" : "");
}

}  // namespace dh::source
