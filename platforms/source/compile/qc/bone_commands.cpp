#include "platforms/source/compile/qc/recipe.hpp"

namespace dh::source::compile {

namespace {

using studio::JiggleRecord;

void define_bone(Script& script, Recipe& recipe) {
    Bone bone{script.word()};
    if (index_named(recipe.defined_bones, bone.name, &Bone::name))
        script.place().fail("the bone {} is defined twice.", bone.name);
    if (const auto parent = script.word(); !parent.empty()) {
        const auto index = index_named(recipe.defined_bones, parent, &Bone::name);
        if (!index) script.place().fail("the parent {} is not defined before it.", parent);
        bone.parent = *index;
    }
    bone.position = script.vector();
    bone.angles = radians_of(script.vector());
    while (script.has_more_on_line()) {
        if (std::abs(script.number()) > 0.01F) script.refuse("$definebone, as a realignment,");
    }
    recipe.defined_bones.push_back(std::move(bone));
}

void read_attachment(Script& script, Recipe& recipe) {
    Attachment attachment{script.word()};
    const BoneName bone{script.word(), script.place()};
    attachment.place.position = script.vector();
    std::optional<Quat> rotation;
    bool is_absolute = false;
    script.for_each_option([&](const std::string& option) {
        if (option == "rotate") rotation = Quat{radians_of(script.vector())};
        if (option == "absolute") is_absolute = true;
        if (option == "world_align") attachment.flags |= aligned_to_the_world;
        // `rigid` only allows a compiler to drop its bone.
        if (!is_one_of(option, {"rotate", "absolute", "world_align", "rigid"})) script.refuse("$attachment");
    });
    attachment.place.rotation = rotation.value_or(is_absolute ? quarter_turn.inverse().rotation : no_rotation);
    recipe.bone_uses.emplace_back(bone, [attachment, is_absolute](Description& model, std::int32_t index) {
        auto& added = model.attachments.emplace_back(attachment);
        added.bone = index;
        if (is_absolute) added.place = frames_of(model.bones)[index].inverse() * added.place;
    });
}

void read_hitbox(Script& script, Recipe& recipe) {
    auto& sets = recipe.model.hitbox_sets;
    if (sets.empty()) sets.emplace_back();
    auto& box = sets.back().boxes.emplace_back(Hitbox{.group = script.whole()});
    recipe.use_bone(script,
                    [set = sets.size() - 1, at = sets.back().boxes.size() - 1](Description& model, std::int32_t bone) {
                        model.hitbox_sets[set].boxes[at].bone = bone;
                    });
    box.bounds = {script.vector(), script.vector()};
    if (script.has_more_on_line()) box.name = script.word();
}

void read_ik_chain(Script& script, Recipe& recipe) {
    auto& chain = recipe.model.ik_chains.emplace_back(IkChain{script.word()});
    recipe.use_bone(script, [at = recipe.model.ik_chains.size() - 1, place = script.place()](Description& model,
                                                                                             std::int32_t bone) {
        if (model.bones[bone].parent < 0 || model.bones[model.bones[bone].parent].parent < 0)
            place.fail("a chain needs two bones above its end.");
        model.ik_chains[at].end = bone;
    });
    script.for_each_option([&](const std::string& option) {
        if (option == "knee") {
            chain.knee = script.vector();
        } else if (is_one_of(option, {"z", "pad", "floor", "height", "center"})) {
            // Only footstep rules use them, and those are refused.
            std::ignore = option == "center" ? script.vector().x : script.number();
        } else {
            script.refuse("$ikchain");
        }
    });
}

void read_jiggle(Script& script, Recipe& recipe) {
    using namespace studio::jiggle_flag;
    const BoneName bone{script.word(), script.place(), false};
    JiggleRecord jiggle;
    script.for_each_option([&](const std::string& option) {
        const auto* key = std::ranges::find(jiggle_keys, option, &JiggleKey::name);
        if (key != jiggle_keys.end()) {
            jiggle.flags |= key->limit_flag;
            for (auto& value : std::span{jiggle.values}.subspan(key->first, key->count))
                value = key->limit_flag == 0 ? script.number() : glm::radians(script.number());
        } else if (option == "is_flexible" || option == "is_rigid") {
            jiggle.flags |= (option == "is_rigid" ? rigid : flexible) | keeps_length;
        } else if (option == "has_base_spring") {
            jiggle.flags |= base_spring;
        } else if (option == "allow_length_flex") {
            jiggle.flags &= ~keeps_length;
        } else {
            script.refuse("$jigglebone");
        }
    });
    recipe.bone_uses.emplace_back(
        bone, [jiggle](Description& model, std::int32_t index) { model.bones[index].procedure = jiggle; });
}

Vec4 read_helper_turn(Script& script) {
    return xyzw_of(Quat{glm::radians(script.vector())});
}

}  // namespace

void read_helpers(const Path& file, Recipe& recipe) {
    Script script{file};
    std::shared_ptr<Helper> helper;
    Vec3 base{0};
    while (!script.at_end()) {
        const auto key = script.keyword();
        if (key == "<helper>") {
            helper = std::make_shared<Helper>();
            base = Vec3{0};
            const BoneName bone{script.word(), script.place()};
            // Its parent and its control's parent, which the skeleton knows.
            script.word();
            script.word();
            recipe.use_bone(script, [helper](Description&, std::int32_t control) { helper->control = control; });
            recipe.bone_uses.emplace_back(
                bone, [helper](Description& model, std::int32_t index) { model.bones[index].procedure = *helper; });
        } else if (helper && key == "<basepos>") {
            base = script.vector();
        } else if (helper && key == "<trigger>") {
            const float reach = glm::radians(script.number());
            if (reach <= 0) script.place().fail("a trigger's angle must be above 0.");
            auto& trigger = helper->triggers.emplace_back(studio::HelperTrigger{1 / reach, read_helper_turn(script)});
            trigger.rotation = read_helper_turn(script);
            trigger.position = base + script.vector();
        } else if (helper && key == "<display>") {
            // For the editor that wrote it.
            while (script.has_more_on_line()) script.word();
        } else {
            script.refuse("a VRD");
        }
    }
}

bool read_bone_command(const std::string& command, Script& script, Recipe& recipe) {
    auto& model = recipe.model;
    if (command == "$definebone") {
        define_bone(script, recipe);
    } else if (command == "$bonemerge") {
        recipe.use_bone(script, [](Description& built, std::int32_t bone) { built.bones[bone].is_merged = true; });
    } else if (command == "$attachment") {
        read_attachment(script, recipe);
    } else if (command == "$hboxset") {
        model.hitbox_sets.push_back({script.word()});
    } else if (command == "$hbox") {
        read_hitbox(script, recipe);
    } else if (command == "$skipboneinbbox") {
        model.hitboxes_hold_origins = false;
    } else if (command == "$ikchain") {
        read_ik_chain(script, recipe);
    } else if (command == "$ikautoplaylock") {
        model.ik_locks.push_back(
            {take_index(script, model.ik_chains, &IkChain::name, "IK chain"), {script.number(), script.number()}});
    } else if (command == "$jigglebone") {
        read_jiggle(script, recipe);
    } else if (command == "$proceduralbones") {
        read_helpers(script.locate(script.word(), ".vrd"), recipe);
    } else {
        return false;
    }
    return true;
}

}  // namespace dh::source::compile
