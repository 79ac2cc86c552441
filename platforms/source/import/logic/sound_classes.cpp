#include "platforms/source/import/logic/class_rules.hpp"

namespace dh::source {

namespace {

void build_emitter(Subject& subject) {
    constexpr int everywhere = 1;
    constexpr int starts_silent = 16;
    constexpr int not_looped = 32;
    logic::Emitter emitter{.sound = subject.sound("message"),
                           .holds = !subject.has(not_looped),
                           .starts_on = !subject.has(not_looped | starts_silent),
                           .source = subject.ref("sourceentityname"),
                           .fade_in = subject.number("fadeinsecs"),
                           .fade_out = subject.number("fadeoutsecs")};
    // A script has its own range, and its own volume and pitch but for the map's start.
    const bool is_file = SoundLibrary::names_file(subject.entity.get("message"));
    if (is_file) emitter.range = subject.has(everywhere) ? 0 : std::max(subject.meters("radius"), 0.0F);
    if (is_file || emitter.starts_on) {
        emitter.volume = std::clamp(subject.number("health", 10) / 10, 0.0F, 1.0F);
        emitter.pitch = std::clamp(subject.nonzero("pitch", 100), 1.0F, 255.0F) / 100;
    }
    subject.add(std::move(emitter));
}

void build_zone(Subject& subject) {
    logic::AmbienceZone zone{.ambience = subject.context.soundscapes.add(subject.entity.get("soundscape")),
                             .enabled = subject.starts_enabled(),
                             .proxy_for = subject.ref("mainsoundscapename")};
    if (subject.number("radius") != -1) zone.radius = subject.meters("radius");
    for (int number = 0; number < 8; ++number) zone.positions.push_back(subject.ref(fmt::format("position{}", number)));
    while (!zone.positions.empty() && zone.positions.back().empty()) zone.positions.pop_back();
    subject.add(std::move(zone));
}

}  // namespace

ClassRules sound_classes() {
    using enum logic::Input;
    using enum Reading;
    return {
        {{"ambient_generic"},
         build_emitter,
         {{"PlaySound", play},
          {"StopSound", stop},
          {"ToggleSound", toggle},
          {"FadeIn", fade_in, number},
          {"FadeOut", fade_out, number},
          {"Volume", set_volume, number, 0.1F},
          {"Pitch", set_pitch, number, 0.01F}}},
        {{"env_soundscape*"},
         build_zone,
         {{"Enable", enable}, {"Disable", disable}, {"ToggleEnabled", toggle}},
         {{"OnPlay", logic::Output::on_play}}},
    };
}

}  // namespace dh::source
