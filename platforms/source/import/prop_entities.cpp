#include "platforms/source/import/prop_entities.hpp"

#include "platforms/source/import/space.hpp"

namespace dh::source {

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

NamedClips::NamedClips(std::span<const Entity> entities) {
    for (const auto& entity : entities) {
        if (entity.class_name() == "scripted_sequence") {
            for (const auto* key : {"m_iszIdle", "m_iszEntry", "m_iszPlay", "m_iszPostIdle"})
                add(entity, entity.get("m_iszEntity"), entity.get(key));
        }
        for (const auto& [key, value] : entity.keys) add_output(entity, value);
    }
}

/// `target,input,parameter,delay,times`, or the same with ESC between.
void NamedClips::add_output(const Entity& caller, std::string_view output) {
    const char separator = output.find('\x1b') == std::string_view::npos ? ',' : '\x1b';
    std::array<std::string_view, 3> fields;
    for (auto& field : fields) {
        const auto end = output.find(separator);
        if (end == std::string_view::npos) return;
        field = output.substr(0, end);
        output.remove_prefix(end + 1);
    }
    const auto [target, input, parameter] = fields;
    if (is_one_of(lower(input), {"setanimation", "setanimationnoreset", "setdefaultanimation"}))
        add(caller, target, parameter);
}

void NamedClips::add(const Entity& caller, std::string_view target, std::string_view clip) {
    if (trim(clip).empty() || target.empty()) return;
    (equals_ignoring_case(target, "!self") ? by_self_[&caller] : by_target_[lower(target)]).insert(lower(trim(clip)));
}

std::set<std::string> NamedClips::of(const Entity& prop) const {
    std::set<std::string> clips;
    const auto take = [&](const auto& table, const auto& key) {
        if (const auto found = table.find(key); found != table.end())
            clips.insert(found->second.begin(), found->second.end());
    };
    if (const auto own = trim(prop.get("defaultanim")); !own.empty()) clips.insert(lower(own));
    take(by_self_, &prop);
    for (const auto& name : {lower(prop.get("targetname").substr(0, 256)), prop.class_name().substr(0, 256)}) {
        take(by_target_, name);
        for (std::size_t length = 1; length <= name.size(); ++length) take(by_target_, name.substr(0, length) + '*');
    }
    return clips;
}

}  // namespace dh::source
