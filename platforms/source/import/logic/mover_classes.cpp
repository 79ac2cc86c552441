#include "platforms/source/import/logic/class_rules.hpp"

namespace dh::source {

namespace {

using logic::Handling;

namespace door_flag {
constexpr int starts_open = 1;
constexpr int backwards = 2;
constexpr int one_way = 16;
constexpr int toggles = 32;
constexpr int by_use = 256;
constexpr int by_touch = 1024;
constexpr int locked = 2048;
constexpr int silent = 4096;
constexpr int use_closes = 8192;
constexpr int ignores_use = 32768;
constexpr int new_use_rules = 65536;
}  // namespace door_flag

Vec3 own_up(const Subject& subject) {
    return glm::conjugate(subject.node.rotation) * Vec3{0, 1, 0};
}

logic::Mover brush_door(const Subject& subject, const logic::Travel& travel, const std::string& usual_sounds) {
    using namespace door_flag;
    logic::Mover door{travel};
    const auto handling = subject.has(toggles) ? Handling::toggles : Handling::opens;
    door.locked = subject.has(locked);
    door.use = subject.has(by_use) ? handling : Handling::none;
    door.touch = subject.has(by_touch) ? handling : Handling::none;
    door.interruptible = subject.has(new_use_rules);
    if (!subject.has(toggles)) door.returns_after = subject.unless_negative("wait");
    door.yields = subject.number("wait") >= 0 && !subject.is_set("forceclosed");
    door.damage = subject.number("dmg");
    door.chained = subject.ids_of(subject.context.index.named(subject.entity.get("chainstodoor")));
    if (subject.is_set("spawnpos") || subject.has(starts_open)) door.starts_at = 1;
    door.locked_sound = subject.sound("locked_sound", door.locked ? usual_sounds + "Locked" : "");
    door.unlocked_sound = subject.sound("unlocked_sound");
    if (!subject.has(silent)) {
        door.opening_sound = subject.sound("noise1", usual_sounds + "Move");
        door.opened_sound = subject.sound("noise2", usual_sounds + "Arrive");
        door.closing_sound =
            subject.entity.get("startclosesound").empty() ? door.opening_sound : subject.sound("startclosesound");
        door.closed_sound = subject.entity.get("closesound").empty() ? door.opened_sound : subject.sound("closesound");
    }
    if (door.use != Handling::none) subject.need_shape();
    return door;
}

void build_sliding_door(Subject& subject) {
    subject.swaps_ends = subject.has(door_flag::starts_open);
    subject.add(brush_door(subject, sliding_travel(subject, subject.number("lip"), 100), "DoorSound.Default"));
}

void build_swinging_door(Subject& subject) {
    auto door = brush_door(subject, turning_travel(subject, 100), "RotDoorSound.Default");
    subject.swaps_ends = subject.has(door_flag::starts_open);
    if (subject.swaps_ends) {
        // It starts at the far end, and calls that closed.
        door.angle = -door.angle;
        door.placed_at = 1;
        door.starts_at = 0;
    } else if (!subject.has(door_flag::one_way | 64 | 128)) {
        const auto front = direction_or(glm::cross(door.axis, subject.bounds().centre()), Vec3{0});
        if (front != Vec3{0}) door.front = front;
    }
    subject.add(door);
}

/// The game goes by the corner of its upright bounds that is farther from the hinge.
bool is_hinged_on_the_left(const Subject& subject) {
    const auto turned = transformed(geometry::box_hull(subject.bounds()), {.rotation = subject.node.rotation});
    const auto box = Box::around(turned.points);
    const auto [lower, upper] = std::pair{Vec3{box.lower.x, 0, box.upper.z}, Vec3{box.upper.x, 0, box.lower.z}};
    return glm::dot(glm::length(lower) > glm::length(upper) ? lower : upper, subject.node.rotation * Vec3{0, 0, 1}) > 0;
}

/// A key overrides what the model names for its skin, its handle, or all of them.
logic::SoundName prop_door_sound(const Subject& subject, std::string_view key, std::string_view use) {
    if (!subject.entity.get(key).empty() || subject.prop == nullptr) return subject.sound(key);
    const auto& keys = subject.context.props.key_values[subject.prop->model];
    const auto* options = (keys.find("mdlkeyvalue") == nullptr ? keys : *keys.find("mdlkeyvalue")).find("door_options");
    for (const auto& block :
         {fmt::format("skin{}", to_int(subject.entity.get("skin"))),
          fmt::format("hardware{}", to_int(subject.entity.get("hardware"))), std::string{"defaults"}}) {
        const auto* sounds = options == nullptr ? nullptr : options->find(block);
        if (sounds != nullptr && !sounds->get(use).empty()) return subject.context.sounds.add(sounds->get(use));
    }
    return {};
}

/// In the lump's order, a named door leads those that it names, unless they lead some already.
void pair_doors(const Subject& subject, logic::Mover& door) {
    const auto& context = subject.context;
    const auto name = subject.entity.get("targetname");
    if (!door.leader.empty() || name.empty()) return;
    const auto wanted = subject.entity.get("slavename");
    for (const auto index : context.index.named(wanted.empty() ? name : wanted)) {
        auto& other = context.map.scene.nodes[index];
        if (&other == &subject.node || context.map.nodes[index].entity->class_name() != subject.entity.class_name())
            continue;
        auto* built = other.wiring.find<logic::Mover>();
        if (built != nullptr && !built->followers.empty()) continue;
        (built == nullptr ? subject.context.leaders[other.id] : built->leader) = subject.node.id;
        door.followers.push_back(other.id);
    }
}

void build_prop_door(Subject& subject) {
    using namespace door_flag;
    const float degrees = std::abs(subject.nonzero("distance", 90));
    const int way = to_int(subject.entity.get("opendir"));
    const float forwards = is_hinged_on_the_left(subject) ? degrees : -degrees;
    logic::Mover door{
        {.axis = own_up(subject), .angle = way == 2 ? -forwards : forwards, .speed = subject.nonzero("speed", 100)}};
    if (way != 1 && way != 2) door.front = Vec3{1, 0, 0};
    // The game places it before it looks at the hinge.
    const float ajar =
        std::remainder(to_vector(subject.entity.get("ajarangles")).y - angles_of(subject.entity).y, 360.0F);
    const int place = subject.has(starts_open) ? 1 : std::clamp(to_int(subject.entity.get("spawnpos")), 0, 3);
    door.starts_at = std::array{0.0F, -degrees, degrees, ajar}[place] / door.angle;
    door.locked = subject.has(locked);
    door.use = subject.has(ignores_use)  ? Handling::none
               : subject.has(use_closes) ? Handling::toggles
                                         : Handling::opens;
    door.interruptible = true;
    if (const auto delay = subject.unless_negative("returndelay")) door.returns_after = *delay + 0.1F;
    door.damage = subject.number("dmg");
    door.locked_sound = prop_door_sound(subject, "soundlockedoverride", "locked");
    door.unlocked_sound = prop_door_sound(subject, "soundunlockedoverride", "unlocked");
    if (!subject.has(silent)) {
        door.closing_sound = door.opening_sound = prop_door_sound(subject, "soundmoveoverride", "move");
        door.opened_sound = prop_door_sound(subject, "soundopenoverride", "open");
        door.closed_sound = prop_door_sound(subject, "soundcloseoverride", "close");
    }
    door.leader = subject.context.leaders[subject.node.id];
    pair_doors(subject, door);
    subject.need_shape();
    subject.add(door);
}

void build_slider(Subject& subject) {
    logic::Mover slider{sliding_travel(subject, subject.number("lip"), 100)};
    if (subject.number("movedistance") > 0) slider.distance = subject.meters("movedistance");
    slider.starts_at = slider.placed_at = subject.number("startposition");
    slider.damage = subject.number("blockdamage");
    slider.closing_sound = slider.opening_sound = subject.sound("startsound");
    slider.closed_sound = slider.opened_sound = subject.sound("stopsound");
    subject.add(slider);
}

/// Open is the top, where it was built. It has made its turn there.
void build_lift(Subject& subject) {
    constexpr int toggles = 1;
    subject.node.rotation = no_rotation;
    const auto turn_axis = turning_axis(subject);
    const float degrees = subject.number("rotation");
    subject.node.rotation = glm::angleAxis(glm::radians(degrees), turn_axis);
    const bool is_named = !subject.entity.get("targetname").empty();
    logic::Mover lift{
        {.axis = own_up(subject),
         .distance = subject.nonzero("height", subject.bounds().size().y / meters_per_unit - 6) * meters_per_unit,
         .angle = degrees,
         .turn_axis = turn_axis,
         .speed = subject.nonzero("speed", 150) * meters_per_unit,
         .placed_at = 1,
         .starts_at = is_named ? 1.0F : 0.0F}};
    if (!subject.has(toggles)) {
        lift.returns_after = 3;
        lift.touch = Handling::opens;
    }
    lift.yields = true;
    lift.damage = 1;
    lift.closing_sound = lift.opening_sound = subject.sound("noise1");
    lift.closed_sound = lift.opened_sound = subject.sound("noise2");
    subject.add(lift);
}

void build_fan(Subject& subject) {
    constexpr int starts_on = 1;
    constexpr int ramps = 16;
    constexpr int hurts = 32;
    const float rate = std::abs(subject.nonzero("maxspeed", 100));
    const float slowing = subject.has(ramps) ? rate * subject.nonzero("fanfriction", 100) / 100 : 0;
    subject.add(logic::Spinner{.axis = turning_axis(subject, 4, 8),
                               .rate = subject.has(door_flag::backwards) ? -rate : rate,
                               .acceleration = 2 * slowing,
                               .deceleration = slowing,
                               .starts_after = subject.has(starts_on) ? std::optional{0.2F} : std::nullopt,
                               .damage = subject.has(hurts) ? rate : 0,
                               .moving_sound = subject.sound("message")});
}

}  // namespace

/// The game adds the turn to one of the entity's angles, which is a turn about a fixed axis of its own.
Vec3 turning_axis(const Subject& subject, int roll_flag, int pitch_flag) {
    if (subject.has(roll_flag)) return {1, 0, 0};
    if (!subject.has(pitch_flag)) return own_up(subject);
    return glm::conjugate(scene_rotation(Vec3{0, 0, angles_of(subject.entity).z})) * scene_direction({0, 1, 0});
}

logic::Travel sliding_travel(const Subject& subject, float lip, float usual_speed) {
    const auto axis = subject.direction("movedir");
    const auto along = glm::abs(subject.node.rotation * axis);
    return {.axis = axis,
            .distance = glm::dot(along, subject.bounds().size()) - lip * meters_per_unit,
            .speed = std::abs(subject.nonzero("speed", usual_speed)) * meters_per_unit};
}

logic::Travel turning_travel(const Subject& subject, float usual_speed) {
    return {.axis = turning_axis(subject),
            .angle = subject.number("distance") * (subject.has(door_flag::backwards) ? -1.0F : 1.0F),
            .speed = std::abs(subject.nonzero("speed", usual_speed))};
}

ClassRules mover_classes() {
    using enum logic::Input;
    using enum logic::Output;
    using enum Reading;
    const std::vector<InputRule> door{{"Open", open}, {"Close", close},   {"Toggle", toggle},
                                      {"Lock", lock}, {"Unlock", unlock}, {"Use", use}};
    const std::vector<OutputRule> door_outputs{{"OnOpen", on_open},
                                               {"OnClose", on_close},
                                               {"OnFullyOpen", on_opened},
                                               {"OnFullyClosed", on_closed},
                                               {"OnLockedUse", on_locked_use},
                                               {"OnBlockedOpening", on_blocked_opening},
                                               {"OnBlockedClosing", on_blocked_closing},
                                               {"OnUnblockedOpening", on_unblocked_opening},
                                               {"OnUnblockedClosing", on_unblocked_closing}};
    const auto brush_door_inputs = [&](float speed_scale) {
        // The game's state 0 is the top.
        return both(door, {{"SetSpeed", set_speed, number, speed_scale},
                           {"AddOutput speed", set_speed, number, speed_scale},
                           {.name = "SetToggleState 0", .input = jump_to_position, .constant = 1.0F},
                           {.name = "SetToggleState", .input = jump_to_position, .constant = 0.0F}});
    };
    return {
        {{"func_door", "func_water"}, build_sliding_door, brush_door_inputs(meters_per_unit), door_outputs},
        {{"func_door_rotating"}, build_swinging_door, brush_door_inputs(1), door_outputs},
        {{"prop_door_rotating*"},
         build_prop_door,
         both(door, {{"OpenAwayFrom", open_away_from, object},
                     {"SetSpeed", set_speed, number},
                     {"AddOutput speed", set_speed, number},
                     {"SetRotationDistance", set_angle, number},
                     {"Skin", set_skin, number},
                     {"Enable", show},
                     {"TurnOn", show},
                     {"Disable", hide},
                     {"TurnOff", hide},
                     {"EnableCollision", enable_collision},
                     {"DisableCollision", disable_collision}}),
         door_outputs},
        {{"func_movelinear", "func_water_analog"},
         build_slider,
         {{"Open", open},
          {"Close", close},
          {"SetPosition", set_position, number},
          {"SetSpeed", set_speed, number, meters_per_unit}},
         {{"OnFullyOpen", on_opened}, {"OnFullyClosed", on_closed}}},
        {{"func_platrot", "func_plat"},
         build_lift,
         {{"GoUp", open}, {"GoDown", close}, {"Toggle", toggle}, {"Use", toggle}}},
        {{"func_rotating"},
         build_fan,
         {{"Start", start},
          {"Stop", stop},
          {"Toggle", toggle},
          {"Use", toggle},
          {"Reverse", reverse},
          {"StartForward", start_forward},
          {"StartBackward", start_backward},
          {"StopAtStartPos", stop_at_start},
          {"SetSpeed", set_signed_throttle, number}}},
    };
}

}  // namespace dh::source
