#include "core/play/object.hpp"

#include <boost/container/static_vector.hpp>

#include "core/geometry/overlap.hpp"

namespace dh::play {

namespace {

constexpr std::size_t max_generations = 64;

}  // namespace

Look starting_look(const logic::ObjectPlan& plan) {
    return {.visible = plan.visible,
            .collides = plan.collides,
            .color = plan.color,
            .scale = plan.scale,
            .skin = plan.skin};
}

Object::Object(const logic::ObjectPlan& its_plan) : plan(its_plan), look(starting_look(plan)) {
    for (const auto& connection : plan.wiring.connections) {
        if (connection.label.empty()) wires.push_back({&connection, connection.times});
    }
    for (const auto& volume : plan.volumes) {
        for (const auto& shape : *volume.shapes) own_bounds_.add(shape.bounds);
    }
    update();
}

void Object::update() {
    pose_ = rest() * motion_;
    if (own_bounds_.lower.x <= own_bounds_.upper.x) {
        const auto axes = glm::mat3_cast(pose_.rotation);
        const auto half = own_bounds_.size() * (plan.scale / 2);
        const auto reach = glm::abs(axes[0]) * half.x + glm::abs(axes[1]) * half.y + glm::abs(axes[2]) * half.z;
        const auto centre = pose_ * (own_bounds_.centre() * plan.scale);
        bounds_ = {centre - reach, centre + reach};
    }
    for (auto* child : children_) child->update();
}

bool Object::is_within(const Object& other) const {
    return this == &other || (parent_ != nullptr && parent_->is_within(other));
}

std::size_t Object::height() const {
    std::size_t below = 0;
    for (const auto* child : children_) below = std::max(below, child->height());
    return below + 1;
}

void Object::set_pose(const Transform& pose) {
    base_ = frame().inverse() * pose * motion_.inverse();
    base_.rotation = unit_rotation(base_.rotation);
    update();
}

void Object::set_motion(const Transform& motion) {
    motion_ = motion;
    update();
}

void Object::set_parent(Object* parent) {
    auto generations = height();
    for (const auto* above = parent; above != nullptr; above = above->parent_) {
        if (above == this || ++generations > max_generations) return;
    }
    if (parent_ != nullptr) std::erase(parent_->children_, this);
    parent_ = parent;
    if (parent_ != nullptr) parent_->children_.push_back(this);
    set_pose(Transform{pose_});
}

std::size_t Object::overlap_count(std::span<const Vec3> points, Volumes which, std::size_t most) const {
    if (!look.is_alive || !bounds_.touches(Box::around(points))) return 0;
    const auto inwards = pose_.inverse();
    boost::container::static_vector<Vec3, 8> local;
    for (const auto point : points) local.push_back(inwards * point / plan.scale);
    const std::span<const Vec3> inside{local.data(), local.size()};
    const auto box = Box::around(inside);
    std::size_t count = 0;
    for (const auto& volume : plan.volumes) {
        if (volume.is_solid ? !look.collides : which != Volumes::all) continue;
        if (which == Volumes::opaque && !volume.blocks_sight) continue;
        for (const auto& shape : *volume.shapes) {
            if (shape.bounds.touches(box) && geometry::overlap(shape.points, inside) && ++count == most) return count;
        }
    }
    return count;
}

bool Object::is_wired(logic::Output output) const {
    return std::ranges::any_of(wires, [&](const Wire& wire) { return wire.connection->output == output; });
}

}  // namespace dh::play
