#include <algorithm>
#include <set>

#include "core/avatar/humanoid.hpp"

namespace dh::avatar {

namespace {

using Role = Expression::Role;

bool has_role(std::span<const Expression> expressions, Role role) {
    return std::ranges::contains(expressions, role, &Expression::role);
}

Role role_of_shape(std::string_view name) {
    // Exporters put a mesh's or a deformer's name before a dot.
    auto key = lower(name.size() > 2 && name[name.size() - 2] == '.' ? name : name.substr(name.rfind('.') + 1));
    std::erase_if(key, [](char letter) { return std::string_view{" _-."}.contains(letter); });
    for (const auto* prefix : {"vrc", "fcl", "eyes", "eye"}) key = without_prefix(key, prefix);
    if (is_one_of(key, {"blink", "close", "closed", "defc", "まばたき"})) return Role::blink;
    if (is_one_of(key, {"blinkleft", "blinkl", "closel", "closeleft", "leftblink"})) return Role::blink_left;
    if (is_one_of(key, {"blinkright", "blinkr", "closer", "closeright", "rightblink"})) return Role::blink_right;
    return Role::other;
}

}  // namespace

void recognise_expressions(Avatar& avatar) {
    auto& expressions = avatar.expressions;
    const auto has = [&](Role role) { return has_role(expressions, role); };
    const bool has_blink = has(Role::blink) || has(Role::blink_left) || has(Role::blink_right);
    const bool has_others = has(Role::other);
    std::set<std::string> seen;
    for (const auto& expression : expressions) seen.insert(lower(expression.name));
    for (const auto& mesh : avatar.meshes) {
        for (const auto& shape : mesh.shapes) {
            auto role = has_blink ? Role::other : role_of_shape(shape.name);
            if (has(role)) role = Role::other;
            if ((role != Role::other || !has_others) && seen.insert(lower(shape.name)).second)
                expressions.push_back({shape.name, role, avatar.shapes_named(shape.name)});
        }
    }
    if (!has_blink) choose_one_blink(expressions);
}

void choose_one_blink(std::span<Expression> expressions) {
    const bool has_pair = has_role(expressions, Role::blink_left) && has_role(expressions, Role::blink_right);
    if (!has_pair && !has_role(expressions, Role::blink)) return;
    for (auto& expression : expressions) {
        if (has_pair ? expression.role == Role::blink
                     : expression.role == Role::blink_left || expression.role == Role::blink_right)
            expression.role = Role::other;
    }
}

}  // namespace dh::avatar
