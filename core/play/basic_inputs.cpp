#include "core/play/world.hpp"

namespace dh::play {

namespace {

constexpr std::size_t max_wires = 4096;

void set_visible(World& world, Object& object, bool is_visible, Object* activator) {
    const auto output = is_visible ? logic::Output::on_shown : logic::Output::on_hidden;
    if (std::exchange(object.look.visible, is_visible) != is_visible && object.is_wired(output))
        world.fire(object, output, activator);
}

void add_wires(Object& object, std::string_view label) {
    for (const auto& connection : object.plan.wiring.connections) {
        if (!label.empty() && connection.label == label && object.wires.size() < max_wires)
            object.wires.insert(object.wires.begin(), {&connection, connection.times});
    }
}

}  // namespace

bool receive_basic(World& world, Object& object, const Signal& signal) {
    using enum logic::Input;
    const auto steps_after = [&](logic::Input first) {
        return static_cast<int>(signal.input) - static_cast<int>(first);
    };
    auto& look = object.look;
    switch (signal.input) {
        case kill: world.kill(object); break;
        case fire_user1:
        case fire_user2:
        case fire_user3:
        case fire_user4:
            world.fire(object, logic::nth(logic::Output::on_user1, steps_after(fire_user1)), signal.activator);
            break;
        case set_parent: object.set_parent(world.named_by(signal, object)); break;
        case clear_parent: object.set_parent(nullptr); break;
        case rename: world.rename(object, logic::text_of(signal.value)); break;
        case connect: add_wires(object, logic::text_of(signal.value)); break;
        case move_to: object.set_pose({vector_of(signal.value), object.pose().rotation}); break;
        case show:
        case hide: set_visible(world, object, signal.input == show, signal.activator); break;
        case toggle_visible: set_visible(world, object, !look.visible, signal.activator); break;
        case enable_collision:
        case disable_collision: look.collides = signal.input == enable_collision; break;
        case set_color: look.color = {glm::clamp(vector_of(signal.value), 0.0F, 1.0F), look.color.a}; break;
        case set_red:
        case set_green:
        case set_blue:
        case set_alpha: look.color[steps_after(set_red)] = std::clamp(signal.number(), 0.0F, 1.0F); break;
        case set_scale: look.scale = std::max(signal.number(), 0.0F); break;
        case set_skin: look.skin = static_cast<int>(signal.number()); break;
        default: return false;
    }
    return true;
}

}  // namespace dh::play
