#include "platforms/source/compile/qc/recipe.hpp"

namespace dh::source::compile {

namespace {

/// A VRD leaves off what comes before a name's dot.
std::optional<std::int32_t> find_bone(std::span<const Bone> bones, std::string_view name) {
    const auto whole = index_named(bones, name, &Bone::name);
    return whole ? whole : index_named(bones, name, [](const Bone& bone) {
        return std::string_view{bone.name}.substr(bone.name.find('.') + 1);
    });
}

/// Adds a source's bone, after those above it.
std::int32_t need_bone(std::vector<Bone>& bones, const Smd& source, std::int32_t index) {
    auto bone = source.bones[index];
    if (const auto known = index_named(bones, bone.name, &Bone::name)) return *known;
    if (bone.parent >= 0) bone.parent = need_bone(bones, source, bone.parent);
    bones.push_back(std::move(bone));
    return static_cast<std::int32_t>(bones.size() - 1);
}

void add_used_bones(Recipe& recipe, const Smd& source, bool is_drawn) {
    std::vector<bool> is_used(source.bones.size());
    for (const auto& [material, corners] : source.triangles) {
        for (const auto& corner : corners) {
            for (const auto bone : std::span{corner.skin.bones}.first(is_drawn ? corner.skin.count : 0))
                is_used[bone] = true;
        }
    }
    for (const auto& [bone, use] : recipe.bone_uses) {
        if (const auto index = find_bone(source.bones, bone.name); index && bone.keeps_bone) is_used[*index] = true;
    }
    for (std::int32_t bone = 0; bone < std::ssize(is_used); ++bone) {
        if (is_used[bone]) need_bone(recipe.model.bones, source, bone);
    }
}

void gather_bones(Recipe& recipe) {
    auto& bones = recipe.model.bones = recipe.defined_bones;
    for (const auto& part : recipe.choices) {
        for (const auto& choice : part) {
            if (choice.source != nullptr) add_used_bones(recipe, *choice.source, true);
        }
    }
    for (const auto& replacements : recipe.replacements) {
        // By their paths, and not their addresses, for the same order each time.
        for (const auto& [path, source] : recipe.sources) {
            if (std::ranges::contains(replacements, &source, [](const auto& entry) { return entry.second; }))
                add_used_bones(recipe, source, true);
        }
    }
    for (const auto& animation : recipe.animations) add_used_bones(recipe, *animation.source, false);
    if (bones.empty())
        throw Error{Code::file_damaged, "{} has no bones: nothing is drawn or defined.", recipe.model.name};
}

/// What was on a bone is on the one that is left.
void collapse_to_one_bone(Description& model) {
    const auto frames = frames_of(model.bones);
    for (auto& attachment : model.attachments)
        attachment.place = quarter_turn * frames[std::exchange(attachment.bone, 0)] * attachment.place;
    for (auto& set : model.hitbox_sets) {
        for (auto& box : set.boxes) box.bone = 0;
    }
    if (!model.ik_chains.empty() || !model.mouths.empty())
        throw Error{Code::file_damaged, "{} is a $staticprop, which has no IK chains or mouths.", model.name};
    model.bones = {{"static_prop"}};
}

}  // namespace

void build_skeleton(Recipe& recipe) {
    auto& model = recipe.model;
    gather_bones(recipe);
    if (recipe.is_static()) model.bones.push_back({.name = "static_prop", .angles = {0, 0, -glm::half_pi<float>()}});
    for (const auto& [bone, use] : recipe.bone_uses) {
        const auto index = find_bone(model.bones, bone.name);
        const auto has_it = [&name = bone.name](const auto& source) {
            return find_bone(source.second.bones, name).has_value();
        };
        if (!index && !bone.keeps_bone && std::ranges::any_of(recipe.sources, has_it)) continue;
        if (!index) bone.place.fail("the model has no bone {}.", bone.name);
        use(model, *index);
    }
    if (recipe.is_static()) collapse_to_one_bone(model);
}

BoneMap::BoneMap(const Smd& source, const Recipe& recipe)
    : bones(source.bones.size(), 0), moves(source.bones.size(), quarter_turn) {
    if (recipe.is_static()) return;
    const auto own = frames_of(source.bones);
    const auto models = frames_of(recipe.model.bones);
    for (std::size_t bone = 0; bone < own.size(); ++bone) {
        const auto parent = source.bones[bone].parent;
        const auto index = index_named(recipe.model.bones, source.bones[bone].name, &Bone::name);
        bones[bone] = index.value_or(parent < 0 ? 0 : bones[parent]);
        moves[bone] = index ? models[*index] * own[bone].inverse() : parent < 0 ? Transform{} : moves[parent];
    }
}

}  // namespace dh::source::compile
