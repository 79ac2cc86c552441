#include "platforms/source/import/logic/class_rules.hpp"

namespace dh::source {

namespace {

void build_track_train(Subject& subject) {
    constexpr int no_pitch = 1;
    constexpr int no_control = 2;
    constexpr int fixed_orientation = 16;
    const bool turns = !subject.has(fixed_orientation) && subject.number("orientationtype", 1) != 0;
    const bool blends = subject.is_set("velocitytype");
    subject.add(logic::PathMover{
        .waypoint = subject.ref("target"),
        .offset = {0, subject.meters("height"), 0},
        .speed = std::abs(subject.nonzero("startspeed", subject.nonzero("speed", 100))) * meters_per_unit,
        .start_speed = subject.meters("speed"),
        .acceleration = blends ? subject.meters("manualaccelspeed") : 0,
        .deceleration = blends ? subject.meters("manualdecelspeed") : 0,
        .turns = !turns                  ? logic::Turning::never
                 : subject.has(no_pitch) ? logic::Turning::level
                                         : logic::Turning::freely,
        .look_ahead = subject.number("wheels") > 0 ? subject.meters("wheels") : 100 * meters_per_unit,
        .pace = subject.has(no_control) ? logic::Pace::set : logic::Pace::own,
        .blends_speed = blends,
        .damage = subject.number("dmg"),
        .moving_sound = subject.sound("movesound"),
        .start_sound = subject.sound("startsound"),
        .stop_sound = subject.sound("stopsound")});
}

void build_corner_train(Subject& subject) {
    const float speed = std::abs(subject.nonzero("speed", 100)) * meters_per_unit;
    subject.add(logic::PathMover{.waypoint = subject.ref("target"),
                                 .offset = -subject.bounds().centre(),
                                 .speed = speed,
                                 .start_speed = subject.entity.get("targetname").empty() ? speed : 0,
                                 .pace = logic::Pace::adopted,
                                 .damage = subject.nonzero("dmg", 2),
                                 .moving_sound = subject.sound("noise1"),
                                 .stop_sound = subject.sound("noise2")});
}

logic::Ref other_than_itself(const Subject& subject, std::string_view key) {
    auto ref = subject.ref(key);
    return ref == subject.node.id ? "" : ref;
}

void build_track(Subject& subject) {
    subject.add(logic::Waypoint{.next = other_than_itself(subject, "target"),
                                .alternate = other_than_itself(subject, "altpath"),
                                .alternate_is_behind = subject.has(4),
                                .uses_alternate = subject.has(0x8000),
                                .enabled = !subject.has(1),
                                .speed = subject.meters("speed"),
                                .teleports = subject.has(16),
                                .takes_control = subject.has(8)});
}

void build_corner(Subject& subject) {
    subject.add(logic::Waypoint{.next = other_than_itself(subject, "target"),
                                .speed = subject.meters("speed"),
                                .wait = std::max(subject.number("wait"), 0.0F),
                                .stops = subject.has(1) || subject.number("wait") < 0,
                                .teleports = subject.has(2)});
}

}  // namespace

void link_waypoints_backwards(std::span<scene::Node> nodes) {
    std::vector<std::pair<logic::Ref, logic::Waypoint*>> in_order;
    for (auto& node : nodes) {
        if (auto* waypoint = node.wiring.find<logic::Waypoint>()) in_order.emplace_back(node.id, waypoint);
    }
    const std::map by_id(in_order.begin(), in_order.end());
    for (const auto& [id, waypoint] : in_order) {
        for (const auto& ahead : {waypoint->next, waypoint->alternate}) {
            if (by_id.contains(ahead) && by_id.at(ahead)->alternate != id) by_id.at(ahead)->previous = id;
        }
    }
}

ClassRules path_classes() {
    using enum logic::Input;
    using enum logic::Output;
    using enum Reading;
    return {
        {{"func_tracktrain", "func_tanktrain"},
         build_track_train,
         {{"StartForward", start_forward},
          {"StartBackward", start_backward},
          {"Stop", stop},
          {"Resume", resume},
          {"Reverse", reverse},
          {"Toggle", toggle},
          {"Use", toggle},
          {"SetSpeed", set_throttle, number},
          {"SetSpeedDir", set_signed_throttle, number},
          {"SetSpeedReal", set_speed, number, meters_per_unit},
          {"SetSpeedDirAccel", ease_throttle, number},
          {"SetSpeedForwardModifier", set_forward_factor, number},
          {"TeleportToPathTrack", jump_to_waypoint, object}},
         {{"OnStart", on_start}, {"OnNextPoint", on_moved}}},
        {{"func_train"},
         build_corner_train,
         {{"Start", start}, {"Stop", stop}, {"Toggle", toggle}, {"Use", toggle}},
         {{"OnStart", on_start}}},
        {{"path_track"},
         build_track,
         {{"InPass", pass},
          {"InTeleport", teleport},
          {"EnablePath", enable},
          {"DisablePath", disable},
          {"TogglePath", toggle},
          {"EnableAlternatePath", enable_alternate},
          {"DisableAlternatePath", disable_alternate},
          {"ToggleAlternatePath", toggle_alternate}},
         {{"OnPass", on_pass}, {"OnTeleport", on_teleport}}},
        {{"path_corner"},
         build_corner,
         {{"InPass", pass}, {"SetNextPathCorner", set_next, object}},
         {{"OnPass", on_pass}}},
    };
}

}  // namespace dh::source
