#include <numeric>

#include "core/base/error.hpp"
#include "platforms/source/compile/convex_hull.hpp"
#include "platforms/source/compile/native/phy_solid.hpp"
#include "platforms/source/compile/native/stages.hpp"

namespace dh::source::compile {

namespace {

std::string key_line(std::string_view key, const auto& value) {
    if constexpr (std::is_floating_point_v<std::remove_cvref_t<decltype(value)>>) {
        return fmt::format("\"{}\" \"{:f}\"\n", key, value);
    } else {
        return fmt::format("\"{}\" \"{}\"\n", key, value);
    }
}

std::string friction_text(const Physics& physics) {
    if (!physics.animated_friction) return {};
    std::string text = "animatedfriction {\n";
    for (const auto* value = physics.animated_friction->data();
         const std::string key : {"min", "max", "timein", "timehold", "timeout"})
        text += key_line("animfriction" + key, *value++);
    return text + "}\n";
}

std::string physics_text(const Description& model, std::span<const float> volumes) {
    const auto& physics = model.physics;
    const auto by_bone = solids_by_bone(model);
    float whole = 0;
    for (std::size_t index = 0; index < volumes.size(); ++index)
        whole += volumes[index] * physics.solids[index].mass_bias;
    std::string solids;
    std::string joints;
    for (std::size_t index = 0; index < volumes.size(); ++index) {
        const auto& solid = physics.solids[index];
        const auto above = solid.bone ? model.bones[*solid.bone].parent : -1;
        const auto parent = above < 0 ? index : by_bone[above].value_or(index);
        const bool is_joined = parent != index;
        solids += "solid {\n" + key_line("index", index) + key_line("name", solid.name) +
                  (is_joined ? key_line("parent", physics.solids[parent].name) : "") +
                  key_line("mass", std::max(1.0F, physics.kilograms * volumes[index] * solid.mass_bias / whole)) +
                  key_line("surfaceprop", model.surface) + key_line("damping", solid.damping) +
                  key_line("rotdamping", solid.turn_damping) + key_line("inertia", solid.inertia) +
                  key_line("volume", volumes[index]) +
                  (solid.mass_bias == 1 ? "" : key_line("massbias", solid.mass_bias)) + "}\n";
        if (!is_joined) continue;
        joints += "ragdollconstraint {\n" + key_line("parent", parent) + key_line("child", index);
        for (char axis = 'x'; const auto limits : solid.limits) {
            const std::string name(1, axis++);
            joints += key_line(name + "min", limits.x) + key_line(name + "max", limits.y) +
                      key_line(name + "friction", limits.z);
        }
        joints += "}\n";
    }
    std::string rules = physics.collides_with_itself ? "" : key_line("selfcollisions", 0);
    for (const auto& [one, other] : physics.colliding_pairs)
        rules += key_line("collisionpair", fmt::format("{},{}", one, other));
    return solids + joints + (rules.empty() ? "" : "collisionrules {\n" + rules + "}\n") + friction_text(physics) +
           "editparams {\n" + key_line("rootname", physics.root) + key_line("totalmass", physics.kilograms) +
           (physics.solids[0].pieces.size() > 1 ? key_line("concave", 1) : "") + "}\n";
}

}  // namespace

Buffer write_phy(const Description& model) {
    studio::LinkedWriter file;
    file.add(std::array{16, 0, studio::count_of(model.physics.solids), 0});
    std::vector<float> volumes;
    for (const auto& solid : model.physics.solids) {
        auto hulls = hulls_of(solid);
        volumes.push_back(std::transform_reduce(hulls.begin(), hulls.end(), 0.0F, std::plus{}, geometry::volume_of));
        const auto bytes = write_solid(std::move(hulls), solid.bone.value_or(-1) + 1);
        file.add(studio::count_of(bytes));
        file.add_bytes(bytes);
    }
    file.add_text(physics_text(model, volumes));
    return std::move(file.bytes);
}

}  // namespace dh::source::compile
