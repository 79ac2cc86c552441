#include "platforms/source/export/ragdoll.hpp"

#include <algorithm>

#include "core/geometry/drop.hpp"
#include "platforms/source/compile/convex_hull.hpp"

namespace dh::source::playermodel {

namespace {

constexpr float ragdoll_kilograms = 90;

struct Joint {
    std::string_view part;
    /// Of the whole mass, after Winter's Biomechanics. A hand gets the one kilogram that a solid must have, from the
    /// chest.
    float mass;
    /// Where flexion takes its far end, on the left side.
    Vec3 towards;
    /// In degrees: flexion and extension, spreading outwards and inwards, and twist each way.
    Vec2 bend;
    Vec2 spread;
    float twist;
};

constexpr float hand_mass = 1 / ragdoll_kilograms;
constexpr auto stock_joints = std::to_array<Joint>({
    {"Pelvis", 0.142F, forwards, {0, 0}, {0, 0}, 0},
    {"Spine2", 0.367F - 2 * hand_mass, forwards, {50, 25}, {25, 25}, 40},
    {"Head1", 0.081F, forwards, {35, 25}, {25, 25}, 40},
    // Its spread counts from hanging straight down.
    {"UpperArm", 0.028F, forwards, {95, 25}, {130, 5}, 35},
    {"Forearm", 0.016F, forwards, {145, 0}, {0, 0}, 0},
    {"Hand", hand_mass, {-1, 0, 0}, {60, 55}, {15, 15}, 45},
    {"Thigh", 0.1F, forwards, {95, 30}, {60, 8}, 12},
    {"Calf", 0.0465F, {0, 1, 0}, {125, 0}, {0, 0}, 0},
    {"Foot", 0.0145F, upwards, {15, 35}, {15, 15}, 0},
});

const Joint& joint_of(std::string_view part) {
    return *std::ranges::find(stock_joints, part[1] == '_' ? part.substr(2) : part, &Joint::part);
}

/// The fit keeps ValveBiped's axes, so each range goes on whichever of those bends the stock bone that way.
std::array<Vec3, 3> limits_of(std::string_view part, Quat stock, Quat own) {
    const auto& joint = joint_of(part);
    const Vec3 side{part.starts_with("R_") ? -1 : 1, 1, 1};
    const auto turn_towards = [&](Vec3 way) { return glm::cross(Vec3{1, 0, 0}, glm::conjugate(stock) * (way * side)); };
    const auto range = [](Vec2 degrees, float sign) {
        return sign > 0 ? Vec3{0 - degrees.y, degrees.x, 0} : Vec3{0 - degrees.x, degrees.y, 0};
    };
    auto spread = joint.spread;
    if (joint.part == "UpperArm") {
        const float raised = glm::degrees(std::acos(std::clamp(-(own * Vec3{1, 0, 0}).z, -1.0F, 1.0F)));
        spread = {std::max(spread.x - raised, 10.0F), spread.y + raised};
    }
    const auto bend = turn_towards(joint.towards);
    const int axis = std::abs(bend.y) > std::abs(bend.z) ? 1 : 2;
    std::array<Vec3, 3> limits{range(Vec2{joint.twist}, 1)};
    limits[axis] = range(joint.bend, bend[axis]);
    limits[3 - axis] = range(spread, turn_towards({1, 0, 0})[3 - axis]);
    return limits;
}

bool fold_into_each_other(std::string_view one, std::string_view other) {
    const auto is = [](std::string_view part, std::initializer_list<std::string_view> kinds) {
        return is_one_of(joint_of(part).part, kinds);
    };
    return (is(one, {"Forearm", "Hand"}) && is(other, {"Pelvis", "Spine2", "Thigh"})) ||
           (one[0] == 'L' && other[0] == 'R' && is(one, {"Thigh", "Calf", "Foot"}) &&
            is(other, {"Thigh", "Calf", "Foot"}));
}

/// Where a bone would be if the arms hung straight down.
Transform hanging(std::int32_t bone, const Skeleton& skeleton) {
    const auto part = part_of(skeleton.bones[bone]);
    if (!is_one_of(joint_of(part).part, {"Forearm", "Hand"})) return skeleton.frames[bone];
    const auto& shoulder = skeleton.frames[skeleton[fmt::format("{}_UpperArm", part[0])]];
    const Transform lowered{shoulder.position, swing(shoulder.rotation * Vec3{1, 0, 0}, -upwards) * shoulder.rotation};
    return lowered * shoulder.inverse() * skeleton.frames[bone];
}

/// Hulls that a joint presses into each other would push apart every tick.
std::vector<std::pair<std::size_t, std::size_t>> colliding_pairs(std::span<const std::int32_t> bones,
                                                                 std::span<const geometry::Hull> hulls,
                                                                 const Skeleton& skeleton) {
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    for (std::size_t one = 0; one < bones.size(); ++one) {
        for (std::size_t other = 0; other < bones.size(); ++other) {
            const auto overlaps = [&](const Transform& frame) {
                return geometry::drop_onto(transformed(hulls[one], frame),
                                           transformed(hulls[other], skeleton.frames[bones[other]])) == 0.0F;
            };
            if (fold_into_each_other(part_of(skeleton.bones[bones[one]]), part_of(skeleton.bones[bones[other]])) &&
                !overlaps(skeleton.frames[bones[one]]) && !overlaps(hanging(bones[one], skeleton)))
                pairs.emplace_back(one, other);
        }
    }
    return pairs;
}

}  // namespace

compile::Physics build_ragdoll(std::span<const Piece> pieces, const Skeleton& skeleton, const Biped& biped) {
    std::vector<std::int32_t> bones;
    for (const auto& joint : stock_joints) {
        for (const auto* side : {"", "L_", "R_"}) {
            if (const auto bone = find_biped_bone(skeleton.bones, fmt::format("{}{}", side, joint.part)))
                bones.push_back(*bone);
        }
    }
    std::ranges::sort(bones);
    const auto stock = compile::frames_of(biped);
    compile::Physics physics{.kilograms = ragdoll_kilograms, .root = lower(skeleton.bones[0].name)};
    std::vector<geometry::Hull> hulls;
    for (auto& outline : outlines_of(bones, pieces, skeleton)) {
        const auto bone = bones[hulls.size()];
        const auto part = part_of(skeleton.bones[bone]);
        auto& solid = physics.solids.emplace_back(
            compile::Solid{.name = skeleton.bones[bone].name,
                           .bone = bone,
                           .pieces = {std::move(outline)},
                           .damping = 0.01F,
                           .turn_damping = 1.5F,
                           .inertia = 10,
                           .limits = limits_of(part, stock[find_biped_bone(biped, part).value_or(0)].rotation,
                                               skeleton.frames[bone].rotation)});
        hulls.push_back(compile::hulls_of(solid).front());
        // A compiler shares the mass out by volume times this.
        solid.mass_bias = joint_of(part).mass * 5000 / geometry::volume_of(hulls.back());
    }
    physics.colliding_pairs = colliding_pairs(bones, hulls, skeleton);
    // With no pairs at all, every body would collide with every other.
    physics.collides_with_itself = !physics.colliding_pairs.empty();
    return physics;
}

}  // namespace dh::source::playermodel
