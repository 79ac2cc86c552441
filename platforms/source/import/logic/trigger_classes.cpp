#include "platforms/source/import/logic/class_rules.hpp"

namespace dh::source {

namespace {

using logic::Touchers;

Touchers touchers_of(const Subject& subject) {
    constexpr int clients = 1 | 512;
    constexpr int physics = 4 | 8 | 1024;
    constexpr int only_in_vehicles = 32;
    constexpr int everything = 64;
    const bool players = subject.has(clients | everything) && !subject.has(only_in_vehicles);
    const bool props = subject.has(physics | everything);
    return players ? (props ? Touchers::everything : Touchers::players) : props ? Touchers::props : Touchers::nothing;
}

void add_trigger(Subject& subject, logic::Trigger trigger = {}, bool heeds_flags = true) {
    trigger.enabled = subject.starts_enabled();
    if (heeds_flags) {
        trigger.touched_by = touchers_of(subject);
        trigger.filter = subject.ref("filtername");
    }
    if (trigger.touched_by == Touchers::props || trigger.touched_by == Touchers::nothing) subject.silence = "noToucher";
    subject.need_shape();
    subject.add(std::move(trigger));
}

void build_plain_trigger(Subject& subject) {
    add_trigger(subject);
}

void build_repeating_trigger(Subject& subject) {
    const float wait = subject.entity.class_name() == "trigger_once" ? -1 : subject.nonzero("wait", 0.2F);
    add_trigger(subject, {.interval = wait > 0 ? std::optional{wait} : std::nullopt, .once = wait < 0});
}

void build_look_trigger(Subject& subject) {
    logic::Trigger trigger{.look_at = subject.ref("target"),
                           .look_cosine = subject.number("fieldofview"),
                           .look_seconds = subject.number("looktime"),
                           .look_timeout = subject.number("timeout"),
                           .looks_by_motion = subject.has(256)};
    trigger.once = subject.has(128) && !trigger.look_at.empty();
    add_trigger(subject, trigger, false);
}

void build_hurting_trigger(Subject& subject) {
    add_trigger(subject);
    subject.add(logic::Damage{subject.number("damage"), subject.is_set("damagemodel")
                                                            ? std::optional{subject.number("damagecap")}
                                                            : std::nullopt});
}

void build_pushing_trigger(Subject& subject) {
    add_trigger(subject);
    const auto direction = subject.entity.get("pushdir").empty() ? Vec3{1, 0, 0} : subject.direction("pushdir");
    subject.add(logic::Push{direction * subject.nonzero("speed", 100) * meters_per_unit, subject.has(128)});
}

void build_teleporting_trigger(Subject& subject) {
    add_trigger(subject);
    logic::Teleport teleport{.destination = subject.ref("target"), .landmark = subject.ref("landmark")};
    teleport.keeps_facing = subject.has(32) || !teleport.landmark.empty();
    if (teleport.destination.empty()) {
        subject.idleness = "noTarget";
    } else {
        subject.add(teleport);
    }
}

void build_shifting_trigger(Subject& subject) {
    add_trigger(subject);
    subject.add(logic::Teleport{.offset = subject.node.rotation * subject.bounds().centre() +
                                          scene_position(to_vector(subject.entity.get("teleportoffset"))),
                                .keeps_facing = true,
                                .keeps_velocity = false});
}

void build_point_teleport(Subject& subject) {
    // One whose subject is not there moves nobody, and least of all the activator.
    const auto moved = subject.ref("target");
    const auto later = fmt::format("{}{}", logic::renamed_target, valid_utf8(subject.entity.get("target")));
    subject.add(logic::Teleport{.subject = moved.empty() ? later : moved, .to_start = subject.has(1)});
}

void build_soundscape_trigger(Subject& subject) {
    add_trigger(subject, {}, false);
    subject.add(logic::AmbienceTrigger{subject.ref("soundscape")});
}

void build_filter(Subject& subject) {
    using enum logic::FilterTest;
    const auto& entity = subject.entity;
    const auto kind = entity.class_name();
    logic::Filter filter{.negated = subject.is_set("negated")};
    if (kind == "filter_multi") {
        filter.test = subject.is_set("filtertype") ? any : all;
        for (int number = 1; number <= 10; ++number) {
            if (auto ref = subject.ref(fmt::format("filter{:02}", number)); !ref.empty())
                filter.objects.push_back(std::move(ref));
        }
    } else if (kind.ends_with("team")) {
        filter.test = team;
        filter.team = to_int(entity.get(kind.ends_with("tfteam") ? "teamnum" : "filterteam"));
    } else if (kind.ends_with("name") && entity.get("filtername") != "!player") {
        filter.test = name;
        filter.name = valid_utf8(entity.get("filtername"));
    } else if (kind.ends_with("class") && !logic::name_matches(entity.get("filterclass"), "player")) {
        filter.test = objects;
        filter.objects = subject.ids_of(subject.context.index.of_class(entity.get("filterclass")));
    }
    subject.add(std::move(filter));
}

}  // namespace

ClassRules trigger_classes() {
    using enum logic::Input;
    using enum logic::Output;
    const auto inputs = switched_and(
        {{"DisableAndEndTouch", disable}, {"TouchTest", test}, {"StartTouch", start_touch}, {"EndTouch", end_touch}});
    const std::vector<OutputRule> outputs{
        {"OnStartTouch", on_start_touch},    {"OnEndTouch", on_end_touch}, {"OnStartTouchAll", on_start_touch_all},
        {"OnEndTouchAll", on_end_touch_all}, {"OnTouching", on_touching},  {"OnNotTouching", on_not_touching}};
    return {
        {{"trigger_once", "trigger_multiple"},
         build_repeating_trigger,
         inputs,
         both(outputs, {{"OnTrigger", on_trigger}})},
        {{"trigger_look"},
         build_look_trigger,
         both(inputs,
              {{"LookTime", set_look_time, Reading::number}, {"FieldOfView", set_look_cosine, Reading::number}}),
         both(outputs, {{"OnTrigger", on_trigger}, {"OnTimeout", on_timeout}})},
        {{"trigger_hurt"},
         build_hurting_trigger,
         both(inputs, {{"SetDamage", set_damage, Reading::number}}),
         both(outputs, {{"OnHurtPlayer", on_hurt}})},
        {{"trigger_push"},
         build_pushing_trigger,
         both(inputs, {{"AddOutput speed", set_speed, Reading::number, meters_per_unit}}),
         outputs},
        {{"trigger_teleport"}, build_teleporting_trigger, inputs, outputs},
        {{"trigger_teleport_relative"}, build_shifting_trigger, inputs, outputs},
        {{"trigger_soundscape"}, build_soundscape_trigger, inputs, outputs},
        {{"trigger_*"}, build_plain_trigger, inputs, outputs, true},
        {{"point_teleport"}, build_point_teleport, {{"Teleport", teleport}}},
        {{"filter_activator_name", "filter_activator_class", "filter_activator_team", "filter_activator_tfteam",
          "filter_multi"},
         build_filter,
         {{"TestActivator", test}},
         {{"OnPass", on_pass}, {"OnFail", on_fail}}},
    };
}

}  // namespace dh::source
