#include "platforms/source/import/sound/sound_values.hpp"

#include <array>

#include "core/base/text.hpp"
#include "platforms/source/formats/values.hpp"
#include "platforms/source/import/space.hpp"

namespace dh::source {

namespace {

constexpr float normal_decibels = 75;

constexpr auto named_numbers = std::to_array<std::pair<std::string_view, float>>({
    {"vol_norm", 1},
    {"pitch_norm", 100},
    {"pitch_low", 95},
    {"pitch_high", 120},
    {"sndlvl_none", 0},
    {"sndlvl_idle", 60},
    {"sndlvl_static", 66},
    {"sndlvl_norm", normal_decibels},
    {"sndlvl_talking", 80},
    {"sndlvl_gunfire", 140},
    {"attn_none", 0},
    {"attn_gunfire", 0.27F},
    {"attn_norm", 0.8F},
    {"attn_static", 1.25F},
    {"attn_ricochet", 1.5F},
    {"attn_idle", 2},
});

float number_named(std::string_view text, float usual) {
    const auto name = lower(trim(text));
    const auto* named = std::ranges::find(named_numbers, name, &std::pair<std::string_view, float>::first);
    return named == named_numbers.end() ? to_float(without_prefix(name, "sndlvl_"), usual) : named->second;
}

}  // namespace

logic::Span span_of(std::string_view text, float usual) {
    const auto ends = split(text, ",");
    if (ends.empty()) return logic::Span{usual};
    const float first = std::max(number_named(ends.front(), usual), 0.0F);
    const float last = std::max(number_named(ends.back(), first), 0.0F);
    return {std::min(first, last), std::max(first, last)};
}

logic::Span volume_of(const KeyValue& rule) {
    return span_of(rule.get("volume"), 1);
}

logic::Span pitch_of(const KeyValue& rule) {
    return span_of(rule.get("pitch"), 100) / 100.0F;
}

float range_of(const KeyValue& rule) {
    float decibels = span_of(rule.get("soundlevel"), normal_decibels).y;
    if (rule.get("soundlevel").empty() && !rule.get("attenuation").empty()) {
        const float attenuation = span_of(rule.get("attenuation"), 0).x;
        decibels = attenuation > 0 ? 50 + 20 / attenuation : 0;
    }
    // The way back from how the game finds the level of an entity with a radius.
    return decibels > 0 ? 36 * meters_per_unit * std::pow(10.0F, (std::min(decibels, 180.0F) - 40) / 20) : 0;
}

std::vector<std::string> waves_of(const KeyValue& rule) {
    std::vector<std::string> waves;
    for (const auto& entry : rule.children) {
        if (equals_ignoring_case(entry.key, "wave")) waves.push_back(entry.value);
        if (!equals_ignoring_case(entry.key, "rndwave")) continue;
        for (const auto& choice : entry.children) waves.push_back(choice.value);
    }
    return waves;
}

}  // namespace dh::source
