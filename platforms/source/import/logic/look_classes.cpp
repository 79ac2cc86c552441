#include <array>

#include "platforms/source/import/logic/class_rules.hpp"

namespace dh::source {

namespace {

void add_disabled_collider(const Subject& subject) {
    if (!subject.node.colliders.empty() || subject.node.in_backdrop) return;
    if (auto hulls = subject.hulls()) subject.node.colliders.push_back({.hulls = std::move(hulls), .enabled = false});
}

void build_switched_brush(Subject& subject) {
    const bool collides = !subject.is_set("solidity");
    if (collides) add_disabled_collider(subject);
    const bool is_on = subject.entity.class_name() == "func_brush" ? subject.starts_enabled() : !subject.has(1);
    subject.add(logic::Switch{collides, is_on ? subject.node.visible : subject.number("rendermode") != 10, is_on});
}

void build_breakable(Subject& subject) {
    constexpr int only_by_input = 1;
    constexpr int by_touch = 2;
    constexpr int by_pressure = 4;
    constexpr std::array sounds{"Glass", "Crate", "Metal", "Flesh", "Concrete", "Ceiling", "Computer", "", "Concrete"};
    const int material = to_int(subject.entity.get("material"));
    const bool is_brush = subject.entity.class_name() == "func_breakable";
    const bool is_proof = is_brush && subject.has(only_by_input);
    subject.add(logic::Breakable{
        .health = subject.number("health"),
        .by_damage = !is_proof,
        .by_touch = is_brush && !is_proof && subject.has(by_touch),
        .bears_for =
            is_brush && subject.has(by_pressure) ? std::optional{subject.nonzero("pressuredelay", 0.1F)} : std::nullopt,
        .break_sound = subject.brush_model && material >= 0 && material < std::ssize(sounds)
                           ? subject.context.sounds.add_usual(fmt::format("Breakable.{}", sounds[material]))
                           : ""});
}

void build_dynamic_prop(Subject& subject) {
    constexpr int collision_disabled = 256;
    logic::Animator animator{.default_animation = valid_utf8(lower(trim(subject.entity.get("defaultanim"))))};
    if (subject.prop != nullptr) {
        for (const auto& [name, id] : subject.prop->clips) {
            const auto& clip = subject.context.map.scene.models[subject.prop->model].clips[id];
            animator.animations.push_back({valid_utf8(name), clip.name, clip.seconds, clip.loops});
        }
        if (subject.has(collision_disabled) && subject.prop->solid == 6) add_disabled_collider(subject);
    }
    subject.add(std::move(animator));
    build_breakable(subject);
}

void build_lamp(Subject& subject) {
    const int style = to_int(subject.entity.get("style"));
    if (style >= first_switched_style)
        subject.add(logic::Lamp{style, !subject.has(1), brightness_steps(lit_pattern(subject.entity))});
}

void build_sparks(Subject& subject) {
    constexpr int starts_on = 64;
    constexpr int silent = 256;
    subject.add(
        logic::Particles{.starts_on = subject.has(starts_on),
                         .size = subject.nonzero("magnitude", 1),
                         .longest_pause = std::max(subject.number("maxdelay"), 0.0F),
                         .burst_sound = subject.has(silent) ? "" : subject.context.sounds.add_usual("DoSpark")});
}

void build_fire(Subject& subject) {
    constexpr int burns_for_ever = 1;
    constexpr int starts_on = 4;
    constexpr int dies_for_good = 128;
    subject.add(
        logic::Particles{.kind = logic::ParticleKind::fire,
                         .enabled = subject.starts_enabled(),
                         .starts_on = subject.has(starts_on),
                         .size = subject.meters("firesize"),
                         .lasts = subject.has(burns_for_ever) ? std::nullopt : std::optional{subject.number("health")},
                         .once = subject.has(dies_for_good)});
}

void build_message(Subject& subject) {
    subject.add(logic::Message{valid_utf8(subject.entity.get("message")),
                               subject.color("color", Vec3{1}),
                               {subject.number("x", -1), subject.number("y", -1)},
                               subject.number("fadein"),
                               subject.number("holdtime"),
                               subject.number("fadeout")});
}

void build_fade(Subject& subject) {
    subject.add(logic::ScreenFade{.color = subject.color("rendercolor", Vec3{1}),
                                  .alpha = std::clamp(subject.number("renderamt", 255) / 255, 0.0F, 1.0F),
                                  .seconds = subject.number("duration"),
                                  .hold = subject.number("holdtime"),
                                  .reveals = subject.has(1),
                                  .stays = subject.has(8),
                                  .multiplies = subject.has(2)});
}

void build_shake(Subject& subject) {
    const bool is_everywhere = subject.has(1) || subject.number("radius") <= 0;
    subject.add(logic::ScreenShake{subject.meters("amplitude"), subject.number("frequency"), subject.number("duration"),
                                   is_everywhere ? std::nullopt : std::optional{subject.meters("radius")}});
}

}  // namespace

ClassRules look_classes() {
    using enum logic::Input;
    using enum logic::Output;
    using enum Reading;
    const std::vector<InputRule> breaking{{"Break", break_},
                                          {"SetHealth", set_health, number},
                                          {"AddHealth", add_health, number},
                                          {"RemoveHealth", remove_health, number}};
    const std::vector<OutputRule> broken{{"OnBreak", on_break},
                                         {"OnHealthChanged", on_health_changed},
                                         {"OnTakeDamage", on_damaged},
                                         {"OnDamaged", on_damaged}};
    const auto of_models = both(breaking, {{"Skin", set_skin, number},
                                           {"SetModelScale", set_scale, number},
                                           {"AddOutput modelscale", set_scale, number}});
    constexpr float byte = 1.0F / 255;
    return {
        {{"func_brush", "func_wall_toggle"}, build_switched_brush, switched_and({{"Use", toggle}})},
        {{"func_breakable"}, build_breakable, breaking, broken},
        {{"func_physbox*"}, build_breakable, breaking, broken, true},
        {{"prop_physics*"}, build_breakable, of_models, broken, true},
        {{"prop_dynamic*", "dynamic_prop"},
         build_dynamic_prop,
         both(of_models, {{"Enable", show},
                          {"TurnOn", show},
                          {"Disable", hide},
                          {"TurnOff", hide},
                          {"EnableCollision", enable_collision},
                          {"DisableCollision", disable_collision},
                          {"SetAnimation", set_animation, text},
                          {"SetAnimationNoReset", continue_animation, text},
                          {"SetDefaultAnimation", set_default_animation, text},
                          {"SetPlaybackRate", set_playback_rate, number}}),
         both(broken, {{"OnAnimationBegun", on_animation_begun}, {"OnAnimationDone", on_animation_done}})},
        {{"env_sprite", "env_sprite_oriented", "env_glow"},
         nullptr,
         {{"ShowSprite", show},
          {"HideSprite", hide},
          {"ToggleSprite", toggle_visible},
          {"Use", toggle_visible},
          {"SetScale", set_scale, number},
          {"ColorRedValue", set_red, number, byte},
          {"ColorGreenValue", set_green, number, byte},
          {"ColorBlueValue", set_blue, number, byte}}},
        {{"point_spotlight"},
         nullptr,
         {{"LightOn", show}, {"LightOff", hide}},
         {{"OnLightOn", on_shown}, {"OnLightOff", on_hidden}}},
        {{"infodecal"}, nullptr, {{"Activate", show}, {"Use", show}}},
        {{"light", "light_spot", "light_environment"},
         build_lamp,
         {{"TurnOn", turn_on},
          {"TurnOff", turn_off},
          {"Toggle", toggle},
          {"Use", toggle},
          {"SetPattern", set_pattern, pattern},
          {"FadeToPattern", fade_to_pattern, pattern}}},
        {{"env_spark"},
         build_sparks,
         {{"StartSpark", start}, {"StopSpark", stop}, {"ToggleSpark", toggle}, {"SparkOnce", burst}},
         {{"OnSpark", on_burst}}},
        {{"env_fire"},
         build_fire,
         {{"Enable", enable},
          {"Disable", disable},
          {"StartFire", start},
          {"Extinguish", fade_out, number},
          {"ExtinguishTemporary", fade_out, number}},
         {{"OnIgnited", on_start}, {"OnExtinguished", on_stop}}},
        {{"game_text"},
         build_message,
         {{"Display", display}, {"Use", display}, {"SetText", set_text, text}, {"AddOutput message", set_text, text}}},
        {{"env_fade"}, build_fade, {{"Fade", start}}, {{"OnBeginFade", on_start}}},
        {{"env_shake"},
         build_shake,
         {{"StartShake", start},
          {"StopShake", stop},
          {"Amplitude", set_amplitude, number, meters_per_unit},
          {"Frequency", set_frequency, number}}},
    };
}

}  // namespace dh::source
