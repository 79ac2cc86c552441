#include "platforms/source/import/prop_entities.hpp"

#include "platforms/source/formats/entity_outputs.hpp"
#include "platforms/source/formats/values.hpp"
#include "platforms/source/import/space.hpp"

namespace dh::source {

namespace {
constexpr std::size_t most_skins = 32;
}

bool is_prop(const Entity& entity) {
    const auto class_name = entity.class_name();
    const bool is_of_class = class_name.starts_with("prop_") ||
                             is_one_of(class_name, {"dynamic_prop", "physics_prop", "simple_physics_prop"});
    return is_of_class && !entity.get("model").empty() && !entity.get("model").starts_with('*');
}

bool is_physics_prop(const Entity& entity) {
    const auto name = entity.class_name();
    return name.starts_with("prop_physics") || name.ends_with("physics_prop");
}

std::optional<scene::Fade> fade_between(float start, float end) {
    const bool fades = end > 0 && end < 1e9F;
    if (!fades) return std::nullopt;
    return scene::Fade{(start >= 0 && start < end ? start : end) * meters_per_unit, end * meters_per_unit};
}

NamedLooks::NamedLooks(std::span<const Entity> entities) {
    for (const auto& entity : entities) {
        if (entity.class_name() == "scripted_sequence") {
            for (const auto* key : {"m_iszIdle", "m_iszEntry", "m_iszPlay", "m_iszPostIdle"})
                asked_of(entity, entity.get("m_iszEntity")).clips.insert(lower(trim(entity.get(key))));
        }
        for (const auto& output : outputs_of(entity)) {
            const auto input = lower(output.input);
            if (is_one_of(input, {"setanimation", "setanimationnoreset", "setdefaultanimation"}))
                asked_of(entity, output.target).clips.insert(lower(trim(output.parameter)));
            if (input != "skin") continue;
            auto& skins = asked_of(entity, output.target).skins;
            if (!output.parameter.empty()) skins.insert(std::max(0, to_int(output.parameter)));
            // Without a parameter it is the output's value, which may be any.
            for (std::size_t skin = 0; output.parameter.empty() && skin < most_skins; ++skin) skins.insert(skin);
        }
    }
    by_target_.erase("");
}

Looks& NamedLooks::asked_of(const Entity& caller, std::string_view target) {
    return is_one_of(lower(target), {"!self", "!caller"}) ? by_self_[&caller] : by_target_[lower(target)];
}

Looks NamedLooks::of(const Entity& prop) const {
    Looks looks{{lower(trim(prop.get("defaultanim")))}};
    const auto take = [&](const auto& table, const auto& key) {
        const auto found = table.find(key);
        if (found == table.end()) return;
        looks.clips.insert(found->second.clips.begin(), found->second.clips.end());
        looks.skins.insert(found->second.skins.begin(), found->second.skins.end());
    };
    take(by_self_, &prop);
    for (const auto& name : {lower(prop.get("targetname").substr(0, 256)), prop.class_name().substr(0, 256)}) {
        take(by_target_, name);
        for (std::size_t length = 1; length <= name.size(); ++length) take(by_target_, name.substr(0, length) + '*');
    }
    looks.clips.erase("");
    return looks;
}

}  // namespace dh::source
