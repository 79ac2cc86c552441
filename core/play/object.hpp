#pragma once

#include <span>

#include "core/logic/level.hpp"
#include "core/play/behaviour.hpp"

namespace dh::play {

/// What the host draws an object by.
struct Look {
    bool is_alive = true;
    bool visible = true;
    bool collides = true;
    Vec4 color{1};
    float scale = 1;
    int skin = 0;
    std::string clip;
    /// It was this many seconds into its clip at that tick.
    float clip_time = 0;
    Tick clip_tick = 0;
    float playback_rate = 1;
    /// Of a lamp.
    std::optional<float> brightness;

    bool operator==(const Look&) const = default;
};

enum class Volumes : std::uint8_t { solid, opaque, all };

/// One of a level's objects, or a copy of one. It stays in memory when it is killed, so pointers to it stay good.
struct Object {
    /// A connection, with the times that it has left.
    struct Wire {
        const logic::Connection* connection = nullptr;
        std::optional<int> times;
    };

    explicit Object(const logic::ObjectPlan& its_plan);

    const logic::ObjectPlan& plan;
    std::string id = plan.id;
    std::string name = plan.name;
    Look look;
    std::vector<Wire> wires;
    std::vector<std::unique_ptr<Behaviour>> behaviours;
    /// The copies that were made with it and answer to it alone, by their originals' ids.
    std::shared_ptr<const std::map<std::string, Object*>> batch;

    [[nodiscard]] const Transform& pose() const { return pose_; }
    /// Of its parent, or else the level.
    [[nodiscard]] Transform frame() const { return parent_ == nullptr ? Transform{} : parent_->pose_; }
    /// Where it would be without its motion.
    [[nodiscard]] Transform rest() const { return frame() * base_; }
    [[nodiscard]] const Transform& motion() const { return motion_; }
    [[nodiscard]] const std::vector<Object*>& children() const { return children_; }
    [[nodiscard]] bool has_parent() const { return parent_ != nullptr; }
    [[nodiscard]] bool is_within(const Object& other) const;

    /// What is under it comes along.
    void set_pose(const Transform& pose);
    void set_motion(const Transform& motion);
    /// It stays where it is. A parent that would make a loop, or too long a chain, is refused.
    void set_parent(Object* parent);

    /// In the level's frame. Empty without volumes.
    [[nodiscard]] const Box& bounds() const { return bounds_; }
    /// With the convex hull of `points`, which are in the level's frame and at most eight.
    [[nodiscard]] bool overlaps(std::span<const Vec3> points, Volumes which) const {
        return overlap_count(points, which, 1) > 0;
    }
    /// How many of its shapes do, up to `most`.
    [[nodiscard]] std::size_t overlap_count(std::span<const Vec3> points, Volumes which,
                                            std::size_t most = SIZE_MAX) const;

    [[nodiscard]] bool is_wired(logic::Output output) const;

    /// Null when it has none.
    template <class T>
    [[nodiscard]] T* behaviour() const {
        for (const auto& one : behaviours) {
            if (auto* found = dynamic_cast<T*>(one.get())) return found;
        }
        return nullptr;
    }

private:
    void update();
    [[nodiscard]] std::size_t height() const;

    Object* parent_ = nullptr;
    std::vector<Object*> children_;
    Transform base_ = plan.pose;
    Transform motion_;
    Transform pose_;
    Box own_bounds_;
    Box bounds_;
};

[[nodiscard]] Look starting_look(const logic::ObjectPlan& plan);

/// But for the rounding that is left by taking a parent's frame out and putting it back.
[[nodiscard]] inline bool is_same_place(const Transform& one, const Transform& other) {
    return glm::distance(one.position, other.position) < 1e-4F && glm::length(one.rotation - other.rotation) < 1e-6F;
}

}  // namespace dh::play
