#include <boost/pending/disjoint_sets.hpp>

#include <numeric>

#include "platforms/source/compile/qc/recipe.hpp"

namespace dh::source::compile {

namespace {

BoneName read_bone_name(Script& script) {
    return {script.word(), script.place()};
}

void read_constraint(Script& script, PhysicsRecipe& physics) {
    auto bone = read_bone_name(script);
    const auto axis = std::string_view{"xyz"}.find(lower(script.word()));
    const auto kind = lower(script.word());
    if (axis > 2 || !is_one_of(kind, {"limit", "fixed", "free"}))
        script.place().fail("a constraint has x, y or z, and then limit, fixed or free.");
    Vec3 limits{script.number(), script.number(), script.has_more_on_line() ? script.number() : 1};
    if (kind != "limit") limits = kind == "fixed" ? Vec3{0} : Vec3{-360, 360, limits.z};
    limits.z /= friction_factor;
    physics.changes.emplace_back(std::move(bone), [axis, limits](Solid& solid) { solid.limits[axis] = limits; });
}

void read_physics_option(const std::string& option, Script& script, Recipe& recipe) {
    auto& physics = recipe.physics;
    const bool is_of_joint = option.starts_with("$joint");
    const auto* setting =
        std::ranges::find(solid_settings, without_prefix(option, is_of_joint ? "$joint" : "$"), &SolidSetting::first);
    if (setting != solid_settings.end() && is_of_joint) {
        auto bone = read_bone_name(script);
        physics.changes.emplace_back(std::move(bone), [member = setting->second, value = script.number()](
                                                          Solid& solid) { solid.*member = value; });
    } else if (setting != solid_settings.end()) {
        physics.usual.*setting->second = script.number();
    } else if (option == "$jointconstrain") {
        read_constraint(script, physics);
    } else if (option == "$jointcollide" || option == "$jointmerge") {
        auto first = read_bone_name(script);
        (option == "$jointmerge" ? physics.merges : physics.pairs)
            .emplace_back(std::move(first), read_bone_name(script));
    } else if (option == "$animatedfriction") {
        for (auto& value : recipe.model.physics.animated_friction.emplace()) value = script.number();
    } else if (option == "$mass") {
        recipe.model.physics.kilograms = script.number();
    } else if (option == "$rootbone") {
        recipe.model.physics.root = script.word();
    } else if (option == "$noselfcollisions") {
        recipe.model.physics.collides_with_itself = false;
    } else if (option == "$concave" || option == "$concaveperjoint") {
        physics.is_concave = true;
    } else if (option == "$maxconvexpieces") {
        physics.most_pieces = script.whole();
    } else {
        script.refuse("a collision model");
    }
}

/// Of triangles: all as one, or those that hang together by their corners.
std::vector<std::vector<Vec3>> pieces_of(const std::vector<Vec3>& corners, const PhysicsRecipe& physics) {
    if (!physics.is_concave) return {corners};
    boost::disjoint_sets_with_storage<> sets{corners.size()};
    std::map<std::array<float, 3>, std::size_t> first_at;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        sets.union_set(index, index - index % 3);
        sets.union_set(
            index, first_at.try_emplace({corners[index].x, corners[index].y, corners[index].z}, index).first->second);
    }
    std::vector<std::vector<Vec3>> pieces;
    std::map<std::size_t, std::size_t> numbers;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const auto number = numbers.try_emplace(sets.find_set(index), numbers.size()).first->second;
        pieces.resize(numbers.size());
        pieces[number].push_back(corners[index]);
    }
    if (std::ssize(pieces) > physics.most_pieces)
        physics.place.fail("the collision model has {} pieces; allow that many with $maxconvexpieces.", pieces.size());
    return pieces;
}

/// For each bone, the one whose solid takes what is on it.
std::vector<std::int32_t> solid_owners(const Recipe& recipe) {
    const auto& bones = recipe.model.bones;
    std::vector<std::int32_t> owners(bones.size());
    std::ranges::iota(owners, 0);
    for (const auto& [owner, merged] : recipe.physics.merges) {
        const auto to = index_named(bones, owner.name, &Bone::name);
        if (!to) owner.place.fail("the model has no bone {}.", owner.name);
        // The game's own ragdoll merges a bone that its skeleton lacks.
        if (const auto from = index_named(bones, merged.name, &Bone::name))
            std::ranges::replace(owners, *from, std::int32_t{owners[*to]});
    }
    return owners;
}

/// A ragdoll's are by bone, each in that bone's frame; any other's are all under -1, in the entity's.
std::map<std::int32_t, std::vector<Vec3>> corners_by_bone(const Recipe& recipe) {
    const auto& source = *recipe.physics.source;
    const BoneMap map{source, recipe};
    const auto frames = frames_of(recipe.model.bones);
    const auto owners = solid_owners(recipe);
    std::map<std::int32_t, std::vector<Vec3>> by_bone;
    for (const auto& [material, corners] : source.triangles) {
        for (const auto& corner : corners) {
            const auto bone = recipe.physics.is_ragdoll ? owners[map.bones[corner.skin.bones[0]]] : -1;
            by_bone[bone].push_back(bone < 0
                                        ? quarter_turn * corner.position
                                        : frames[bone].inverse() * (map.moves[corner.skin.bones[0]] * corner.position));
        }
    }
    return by_bone;
}

}  // namespace

bool read_physics_command(const std::string& command, Script& script, Recipe& recipe) {
    if (!is_one_of(command, {"$collisionmodel", "$collisionjoints"})) return false;
    script.word();
    recipe.physics = {
        .source = recipe.source(script), .place = script.place(), .is_ragdoll = command == "$collisionjoints"};
    script.for_each_option([&](const std::string& option) { read_physics_option(option, script, recipe); });
    return true;
}

void build_physics(Recipe& recipe) {
    const auto& wanted = recipe.physics;
    if (wanted.source == nullptr) return;
    auto& physics = recipe.model.physics;
    for (const auto& [bone, corners] : corners_by_bone(recipe)) {
        auto& solid = physics.solids.emplace_back(wanted.usual);
        solid.name = bone < 0 ? to_text(to_path(wanted.source->name).stem()) : recipe.model.bones[bone].name;
        if (bone >= 0) solid.bone = bone;
        solid.pieces = pieces_of(corners, wanted);
    }
    if (physics.solids.empty()) wanted.place.fail("{} has no triangles to collide with.", wanted.source->name);
    const auto solid_of = [&](const BoneName& bone) -> std::size_t {
        const auto index = index_named(physics.solids, bone.name, &Solid::name);
        if (!index) bone.place.fail("the collision model has nothing on the bone {}.", bone.name);
        return *index;
    };
    for (const auto& [bone, change] : wanted.changes) change(physics.solids[solid_of(bone)]);
    for (const auto& [one, other] : wanted.pairs) physics.colliding_pairs.emplace_back(solid_of(one), solid_of(other));
}

}  // namespace dh::source::compile
