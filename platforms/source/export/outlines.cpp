#include <algorithm>

#include "core/base/parallel.hpp"
#include "platforms/source/compile/convex_hull.hpp"
#include "platforms/source/export/ragdoll.hpp"

namespace dh::source::playermodel {

namespace {

constexpr int outline_directions = 96;
/// One in this many, at each end of each axis, so that a stray hair or an earring stretches nothing.
constexpr std::size_t trimmed_one_in = 50;

void trim_strays(std::vector<Vec3>& points) {
    const auto cut = std::ssize(points) / std::ptrdiff_t{trimmed_one_in};
    if (cut == 0) return;
    Box kept;
    for (int axis = 0; axis < 3; ++axis) {
        const auto along = [axis](Vec3 point) { return point[axis]; };
        std::ranges::nth_element(points, points.begin() + cut, {}, along);
        kept.lower[axis] = points[cut][axis];
        std::ranges::nth_element(points, points.begin() + cut, std::greater{}, along);
        kept.upper[axis] = points[cut][axis];
    }
    std::erase_if(points, [&](Vec3 point) { return !kept.holds({point, point}); });
}

/// The farthest in each direction of an even spiral over the sphere.
std::vector<Vec3> farthest_points(std::span<const Vec3> points) {
    std::vector<Vec3> farthest;
    for (int number = 0; number < outline_directions && !points.empty(); ++number) {
        const float z = 1 - (2 * static_cast<float>(number) + 1) / outline_directions;
        const float angle = 2.399963F * static_cast<float>(number);
        const Vec3 way{std::sqrt(1 - z * z) * Vec2{std::cos(angle), std::sin(angle)}, z};
        farthest.push_back(*std::ranges::max_element(points, {}, [&](Vec3 point) { return glm::dot(point, way); }));
    }
    return farthest;
}

/// For a bone that nothing solid rides: a stick to its first child.
std::vector<Vec3> stick_along(std::int32_t bone, const Skeleton& skeleton) {
    const auto child = std::ranges::find(skeleton.bones, bone, &compile::Bone::parent);
    return geometry::box_hull(
               Box::around(std::array{Vec3{0}, child == skeleton.bones.end() ? Vec3{0} : child->position}).grown(0.75F))
        .points;
}

}  // namespace

std::vector<std::vector<Vec3>> outlines_of(std::span<const std::int32_t> bones, std::span<const Piece> pieces,
                                           const Skeleton& skeleton) {
    const auto nobody = bones.size();
    std::vector<std::size_t> owners;
    for (const auto& bone : skeleton.bones) {
        const std::size_t own = std::ranges::find(bones, std::ssize(owners)) - bones.begin();
        owners.push_back(own != nobody || bone.parent < 0 || bone.procedure.index() != 0 ? own : owners[bone.parent]);
    }
    std::vector<std::vector<Vec3>> outlines(nobody + 1);
    for (const auto& piece : pieces) {
        if (piece.blood == Piece::Blood::proxy || piece.group != 0) continue;
        for (const auto& vertex : piece.shape.vertices) {
            const auto owner = [&](int slot) { return owners[vertex.bones[slot]]; };
            const bool is_outweighed = vertex.bone_count == 3 && owner(1) == owner(2) && vertex.weights[0] < 0.5F;
            outlines[owner(is_outweighed ? 1 : 0)].push_back(vertex.position);
        }
    }
    outlines.pop_back();
    parallel_for(outlines.size(), [&](std::size_t index) {
        auto& points = outlines[index];
        for (const auto inwards = skeleton.frames[bones[index]].inverse(); auto& point : points)
            point = inwards * point;
        trim_strays(points);
        const auto hull = compile::convex_hull(farthest_points(points));
        points = hull && geometry::volume_of(*hull) > 0.5F ? hull->points : stick_along(bones[index], skeleton);
    });
    return outlines;
}

compile::HitboxSet build_hitboxes(std::span<const Piece> pieces, const Skeleton& skeleton) {
    std::vector bones{skeleton["Head1"], skeleton["Spine2"], skeleton["Pelvis"]};
    std::vector groups{1, 2, 3};
    for (int right = 0; right < 2; ++right) {
        for (int number = 0; const auto* part : {"UpperArm", "Forearm", "Hand", "Thigh", "Calf", "Foot", "Toe0"}) {
            bones.push_back(skeleton[fmt::format("{}_{}", "LR"[right], part)]);
            groups.push_back((number++ < 3 ? 4 : 6) + right);
        }
    }
    compile::HitboxSet set;
    for (const auto& outline : outlines_of(bones, pieces, skeleton))
        set.boxes.push_back({bones[set.boxes.size()], groups[set.boxes.size()], Box::around(outline)});
    return set;
}

}  // namespace dh::source::playermodel
