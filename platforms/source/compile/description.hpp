#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/geometry/box.hpp"
#include "core/geometry/transform.hpp"
#include "platforms/source/formats/studio/rig_records.hpp"

namespace dh::source::compile {

/// A bone that another's turn drives, by blending the poses whose triggers it is near.
struct Helper {
    std::int32_t control = 0;
    std::vector<studio::HelperTrigger> triggers;
};

struct Bone {
    std::string name;
    std::int32_t parent = -1;  ///< Comes before it.
    Vec3 position{0};
    /// Radians about x, then y, then z.
    Vec3 angles{0};
    bool is_merged = false;
    std::variant<std::monostate, studio::JiggleRecord, Helper> procedure;

    [[nodiscard]] Transform rest() const { return {position, Quat{angles}}; }
};

struct FlexDelta {
    std::uint32_t vertex = 0;
    Vec3 position{0};
    Vec3 normal{0};
};

struct Flex {
    /// These two are among the model's flex names.
    std::int32_t name = 0;
    std::int32_t other_side = 0;
    Vec4 ramp{0, 1, 10, 11};
    /// With another side: how far to each side of x = 0 the two blend.
    float split = 0;
    /// A vertex that moves less far than this lags behind the flex.
    float lag_below = 0;
    /// In rising order of their vertices.
    std::vector<FlexDelta> deltas;
};

/// Of any size: the writer splits it.
struct Mesh {
    std::int32_t material = 0;
    std::vector<studio::Vertex> vertices;
    /// For each level of detail. Clockwise.
    std::vector<std::vector<std::uint32_t>> triangles;
    std::vector<Flex> flexes;
    std::optional<std::int32_t> eyeball;
};

struct SubModel {
    std::string name;
    std::vector<Mesh> meshes;
    std::vector<studio::EyeballRecord> eyeballs;
};

struct BodyPart {
    std::string name;
    std::vector<SubModel> choices;
    /// What an entity's `body` is divided by to pick one.
    std::int32_t base = 1;
};

struct Animation {
    std::string name;
    float frames_per_second = 30;
    std::uint32_t flags = 0;
    /// Each bone in its parent's frame. A root faces +X, where the meshes face -Y.
    std::vector<std::vector<Transform>> frames;
    std::vector<studio::IkRuleRecord> ik_rules;
};

struct Event {
    float cycle = 0;
    /// A number, or a name.
    std::string name;
    std::string options;
};

struct Sequence {
    std::string name;
    std::size_t animation = 0;
    std::uint32_t flags = 0;
    std::string activity;
    std::int32_t activity_weight = 0;
    Vec2 fades{0.2F};
    std::vector<Event> events;
};

struct Attachment {
    std::string name;
    std::int32_t bone = 0;
    Transform place;
    std::uint32_t flags = 0;
};

struct Hitbox {
    std::int32_t bone = 0;
    std::int32_t group = 0;
    Box bounds;
    std::string name;
};

struct HitboxSet {
    std::string name = "default";
    std::vector<Hitbox> boxes;
};

struct IkChain {
    std::string name;
    /// The hand or the foot. The chain is it and the two bones above it.
    std::int32_t end = 0;
    Vec3 knee{0};
};

struct FlexController {
    std::string type;
    std::string name;
    Vec2 range{0, 1};
};

struct FlexRule {
    std::int32_t flex = 0;
    std::vector<studio::FlexOperation> operations;
};

struct Solid {
    std::string name;
    /// Of a ragdoll, whose frame its points are in. Otherwise they are in the entity's.
    std::optional<std::int32_t> bone;
    /// Each is the convex hull of its points.
    std::vector<std::vector<Vec3>> pieces;
    float mass_bias = 1;
    float damping = 0;
    float turn_damping = 0;
    float inertia = 1;
    /// About x, y and z against its parent: the least and the most degrees, and the friction.
    std::array<Vec3, 3> limits{};
};

struct Physics {
    /// In the order of their bones.
    std::vector<Solid> solids;
    float kilograms = 1;
    std::string root;
    bool collides_with_itself = true;
    /// How a dying ragdoll stiffens: the least and the most friction, and the seconds that it rises, holds and falls.
    std::optional<std::array<float, 5>> animated_friction;
    /// With any, no other solids collide with one another.
    std::vector<std::pair<std::size_t, std::size_t>> colliding_pairs;
};

/// A Source model as a compiler takes it. Inches, with Z up.
struct Description {
    /// Under `models`, with its extension.
    std::string name;
    /// Of `studio::model_flag`.
    std::uint32_t flags = 0;
    std::string surface = "default";
    std::uint32_t contents = 1;
    Vec3 eyes{0};
    /// The cosine of how far they may turn, or 0 for the engine's own limit.
    float eye_deflection = 0;
    /// These two follow from the first sequence when they are absent.
    std::optional<Vec3> lit_at;
    std::optional<Box> hull;
    Box view{Vec3{0}, Vec3{0}};
    std::string key_values;
    std::vector<std::string> includes;

    std::vector<Bone> bones;
    std::vector<std::string> materials;
    std::vector<std::string> material_folders;
    /// The material that is drawn in place of each. There is at least one.
    std::vector<std::vector<std::uint16_t>> skins;
    std::vector<BodyPart> body_parts;
    /// Where each level of detail sets in.
    std::vector<float> lod_distances{0};

    std::vector<std::string> flex_names;
    std::vector<FlexController> controllers;
    std::vector<FlexRule> flex_rules;
    std::vector<studio::MouthRecord> mouths;

    std::vector<Animation> animations;
    std::vector<Sequence> sequences;
    std::vector<Attachment> attachments;
    /// Without any, one is made from the vertices.
    std::vector<HitboxSet> hitbox_sets;
    /// Each that is made so reaches its bone.
    bool hitboxes_hold_origins = true;
    std::vector<IkChain> ik_chains;
    std::vector<studio::IkLockRecord> ik_locks;
    Physics physics;

    [[nodiscard]] std::string stem() const { return name.substr(0, name.rfind('.')); }

    template <class Visit>
    void for_each_mesh(Visit visit) const {
        for (const auto& part : body_parts) {
            for (const auto& choice : part.choices) {
                for (const auto& mesh : choice.meshes) visit(mesh);
            }
        }
    }
};

/// Each bone in the model's frame, from each in its parent's; or at rest.
[[nodiscard]] std::vector<Transform> frames_of(std::span<const Bone> bones, std::span<const Transform> pose = {});

/// For each vertex, a number that is the same for those which its flexes move alike.
[[nodiscard]] std::vector<std::size_t> moves_of_vertices(const Mesh& mesh);

constexpr std::int32_t ik_release = 4;

/// Makes a whole pose let go of each chain that it has no rule for, as studiomdl does.
void complete_ik_rules(Animation& animation, std::size_t chains);

/// Radians about x, then y, then z. At the poles, where they are not unique, they still give the rotation.
[[nodiscard]] Vec3 euler_angles(Quat rotation);

/// How much of a flex that is split at x = 0 belongs to the right side, at `x`.
[[nodiscard]] inline float right_share(float split, float x) {
    return split == 0 ? 1 : glm::smoothstep(0.0F, 1.0F, (split - x) / (2 * split));
}

/// From how meshes face to how an entity does.
inline const Transform quarter_turn{.rotation = Quat{Vec3{0, 0, glm::half_pi<float>()}}};

}  // namespace dh::source::compile
