#pragma once

#include <algorithm>
#include <functional>

#include "platforms/source/compile/qc/script.hpp"
#include "platforms/source/compile/qc/smd.hpp"
#include "platforms/source/compile/qc/vocabulary.hpp"

namespace dh::source::compile {

/// A bone's name, and where it was said.
struct BoneName {
    std::string name;
    Place place;
    /// Otherwise a bone that nothing else needs is left out, and what names it has no effect.
    bool keeps_bone = true;
};

/// One frame of a VTA as a flex.
struct FlexRecipe {
    const Smd* shapes = nullptr;
    int frame = 0;
    Place place;
    Flex flex;
    /// How far to each side of x = 0 its halves blend. Without another side it keeps one half: above 0 the right.
    float split = 0;
    /// How much its smaller moves lag behind.
    float decay = 1;
    /// It is the face at rest.
    bool is_default = false;
};

struct EyeballRecipe {
    std::string name;
    BoneName bone;
    std::string material;
    /// Its origin is in the meshes' frame.
    studio::EyeballRecord record;
};

struct ChoiceRecipe {
    /// Null for a blank.
    const Smd* source = nullptr;
    std::vector<FlexRecipe> flexes;
    std::vector<EyeballRecipe> eyeballs;
};

struct AnimationRecipe {
    std::string name;
    const Smd* source = nullptr;
    Place place;
    float frames_per_second = 30;
    std::uint32_t flags = 0;
    std::optional<std::pair<int, int>> range;
    /// The animation and the frame that are taken from it, and whether within each bone's own frame.
    std::optional<std::pair<std::size_t, int>> subtracted;
    bool subtracts_within = true;
    /// Their ranges are in frames.
    std::vector<studio::IkRuleRecord> ik_rules;
};

struct PhysicsRecipe {
    const Smd* source = nullptr;
    Place place;
    bool is_ragdoll = false;
    bool is_concave = false;
    int most_pieces = 40;
    Solid usual;
    /// Each is for the solid of a bone.
    std::vector<std::pair<BoneName, std::function<void(Solid&)>>> changes;
    std::vector<std::pair<BoneName, BoneName>> pairs;
    /// What is on the second of each belongs to the solid of the first.
    std::vector<std::pair<BoneName, BoneName>> merges;
};

/// What a QC says. The skeleton is only known at its end, so what names a bone waits here.
struct Recipe {
    Description model;
    /// Empty until the script has been read.
    std::map<Path, Smd> sources;
    /// For the sources that are named from here on.
    float scale = 1;

    std::vector<Bone> defined_bones;
    /// Each gets the number of its bone, once the skeleton stands.
    std::vector<std::pair<BoneName, std::function<void(Description&, std::int32_t)>>> bone_uses;
    /// For each of the model's body parts.
    std::vector<std::vector<ChoiceRecipe>> choices;
    /// For each level of detail after the first: what is drawn in place of a source, or null for nothing.
    std::vector<std::map<const Smd*, const Smd*>> replacements;
    /// The first row's materials are replaced by each row's.
    std::vector<std::vector<std::string>> skin_rows;
    std::vector<AnimationRecipe> animations;
    PhysicsRecipe physics;

    /// Of the file that the script's last word names.
    const Smd* source(const Script& script, std::string_view ending = ".smd");
    void use_bone(Script& script, std::function<void(Description&, std::int32_t)> use) {
        bone_uses.emplace_back(BoneName{script.word(), script.place()}, std::move(use));
    }
    [[nodiscard]] bool is_static() const { return (model.flags & studio::model_flag::static_prop) != 0; }
};

/// The place among `list` of the one with that name, in any letter case.
template <class List, class Name>
[[nodiscard]] std::optional<std::int32_t> index_named(const List& list, std::string_view name, Name name_of) {
    const auto found = std::ranges::find_if(
        list, [&](const auto& one) { return equals_ignoring_case(std::invoke(name_of, one), name); });
    return found == list.end() ? std::nullopt : std::optional{static_cast<std::int32_t>(found - list.begin())};
}

/// The same, of the script's next word, which must be one: `what` is for the error.
template <class List, class Name>
[[nodiscard]] std::int32_t take_index(Script& script, const List& list, Name name_of, std::string_view what) {
    const auto index = index_named(list, script.word(), name_of);
    if (!index) script.place().fail("there is no {} {} before it.", what, script.last());
    return *index;
}

/// From a QC's pitch, yaw and roll in degrees.
[[nodiscard]] inline Vec3 radians_of(Vec3 angles) {
    return glm::radians(Vec3{angles.z, angles.x, angles.y});
}

/// Each reads the rest of a command, and says whether it was one of its own.
using ReadCommand = bool(const std::string& command, Script&, Recipe&);
ReadCommand read_model_command, read_bone_command, read_sequence_command, read_physics_command;

/// What follows the file of a `$model`.
void read_face(Script& script, Recipe& recipe, ChoiceRecipe& choice);
void read_helpers(const Path& file, Recipe& recipe);

/// In this order.
void build_skeleton(Recipe& recipe);
void build_meshes(Recipe& recipe);
void build_animations(Recipe& recipe);
void build_physics(Recipe& recipe);

/// For each of a source's bones: the model's bone, and the way from where the source has it to where the model does.
struct BoneMap {
    BoneMap(const Smd& source, const Recipe& recipe);

    std::vector<std::int32_t> bones;
    std::vector<Transform> moves;
};

void add_flexes(SubModel& model, const ChoiceRecipe& choice);

}  // namespace dh::source::compile
