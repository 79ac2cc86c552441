#include "core/play/player.hpp"

#include <array>

#include "core/play/world.hpp"

namespace dh::play {

namespace {

constexpr float half_width = 0.4064F;
constexpr float body_height = 1.8288F;
constexpr float eye_height = 1.6256F;
constexpr float arms_length = 2.032F;
/// A player who stands against something is not in it.
constexpr float slack = 0.02F;

using Corners = std::array<Vec3, 8>;

Corners corners_of(const Box& box) {
    Corners corners{};
    for (std::size_t corner = 0; corner < corners.size(); ++corner)
        corners[corner] = glm::mix(box.lower, box.upper, glm::bvec3{corner & 1, corner & 2, corner & 4});
    return corners;
}

Box body_at(Vec3 feet) {
    return {feet - Vec3{half_width, 0, half_width}, feet + Vec3{half_width, body_height, half_width}};
}

Corners soles_at(Vec3 feet) {
    const Vec3 half{half_width - slack, 2 * slack, half_width - slack};
    return corners_of({feet - half, feet + half});
}

bool any_within(const Object& root, const auto& test) {
    return test(root) ||
           std::ranges::any_of(root.children(), [&](const Object* child) { return any_within(*child, test); });
}

bool meets_solid(const Object& root, const Corners& corners) {
    return any_within(root, [&](const Object& one) { return one.overlaps(corners, Volumes::solid); });
}

}  // namespace

Player::Player(World& world, Object& body) : object(body), world_(world) {}

Vec3 Player::eyes() const {
    return feet() + Vec3{0, eye_height, 0};
}

Vec3 Player::gaze() const {
    const auto [yaw, pitch] = std::pair{glm::radians(facing.yaw), glm::radians(facing.pitch)};
    return {std::cos(pitch) * std::cos(yaw), std::sin(pitch), -std::cos(pitch) * std::sin(yaw)};
}

bool Player::stands_on(const Object& ground) const {
    return ground.overlaps(soles_at(feet()), Volumes::solid);
}

void Player::put_at(Vec3 feet) {
    object.set_pose({feet});
}

void Player::teleport(Vec3 feet, std::optional<Quat> rotation, const Object& by) {
    put_at(feet);
    if (rotation) {
        const auto ahead = *rotation * Vec3{1, 0, 0};
        facing = {glm::degrees(std::atan2(-ahead.z, ahead.x)),
                  glm::degrees(std::asin(std::clamp(ahead.y, -1.0F, 1.0F)))};
    }
    world_.show(Effect::Kind::teleport, by, std::vector{feet.x, feet.y, feet.z, facing.yaw, facing.pitch});
}

void Player::hurt(float damage, const Object& by) {
    if (damage == 0) return;
    world_.show(Effect::Kind::damage, by, damage);
    health = std::min(health - damage, std::max(health, full_health));
    if (health > 0) return;
    world_.show(Effect::Kind::death, by);
    health = full_health;
    facing = world_.level().start_facing;
    object.set_parent(nullptr);
    teleport(world_.level().start, std::nullopt, by);
}

bool Player::receive(const Signal& signal) {
    using enum logic::Input;
    const auto& sender = signal.caller == nullptr ? object : *signal.caller;
    switch (signal.input) {
        case set_velocity: world_.show(Effect::Kind::set_velocity, sender, logic::list_of(signal.value)); break;
        case add_velocity: world_.show(Effect::Kind::add_velocity, sender, logic::list_of(signal.value)); break;
        case set_gravity: gravity = signal.number() == 0 ? 1 : signal.number(); break;
        case damage: hurt(signal.number(), sender); break;
        case set_health:
            signal.number() > health ? void(health = signal.number()) : hurt(health - signal.number(), sender);
            break;
        case kill: hurt(health, sender); break;
        case move_to: this->teleport(vector_of(signal.value), std::nullopt, sender); break;
        default: return false;
    }
    return true;
}

void Player::add_sensor(Behaviour& behaviour, const Object& its_object, float reach) {
    sensors_.push_back({&behaviour, &its_object, reach});
}

void Player::touch_sensors() {
    // All are asked about one place, though one of them may move the player on.
    const auto body = body_at(feet());
    push = Vec3{0};
    for (auto& [behaviour, sensing, reach, was_in_reach] : sensors_) {
        const auto box = body.grown(reach);
        const bool is_in_reach = sensing->bounds().touches(box) && sensing->overlaps(corners_of(box), Volumes::all);
        if ((std::exchange(was_in_reach, is_in_reach) || is_in_reach) && sensing->look.is_alive)
            behaviour->sense(is_in_reach);
    }
    if (world_.now() % ticks_per_second == 0)
        std::erase_if(sensors_, [](const Sensor& sensor) { return !sensor.object->look.is_alive; });
}

Object* Player::object_in_reach() const {
    constexpr int steps = 40;
    constexpr float aim_tolerance = 0.05F;
    for (int step = 1; step <= steps; ++step) {
        const auto point = eyes() + gaze() * (arms_length * static_cast<float>(step) / steps);
        const auto around = corners_of(Box{point, point}.grown(aim_tolerance));
        for (auto* candidate : world_.with_volumes()) {
            if (std::ranges::any_of(candidate->behaviours, &Behaviour::is_usable) &&
                candidate->overlaps(around, Volumes::all))
                return candidate;
        }
        if (!world_.is_clear(eyes(), point)) break;
    }
    return nullptr;
}

bool Player::make_way(Object& mover, const Transform& motion) {
    constexpr float longest_stride = 0.5F;
    const auto around = body_at(feet()).grown(longest_stride);
    const auto body = [](Vec3 at) { return corners_of(body_at(at).grown(-slack)); };
    if (!any_within(mover, [&](const Object& one) { return one.bounds().touches(around); }) ||
        object.is_within(mover) || meets_solid(mover, body(feet()))) {
        mover.set_motion(motion);
        return true;
    }
    const bool rides = meets_solid(mover, soles_at(feet()));
    const auto seat = mover.pose().inverse() * feet();
    const auto before = mover.motion();
    mover.set_motion(motion);
    const bool is_in_the_way = meets_solid(mover, body(feet()));
    if (!rides && !is_in_the_way) return true;

    const auto carried = mover.pose() * seat;
    const bool is_squeezed = std::ranges::any_of(world_.with_volumes(), [&](const Object* other) {
        return !other->is_within(mover) &&
               other->overlap_count(body(carried), Volumes::solid) > other->overlap_count(body(feet()), Volumes::solid);
    });
    if (!is_squeezed) put_at(carried);
    if (is_squeezed && is_in_the_way) mover.set_motion(before);
    return !is_squeezed || !is_in_the_way;
}

}  // namespace dh::play
