#include "platforms/source/import/sound/soundscapes.hpp"

#include "platforms/source/formats/values.hpp"
#include "platforms/source/import/sound/sound_values.hpp"

namespace dh::source {

namespace {

/// The game's own.
constexpr int max_soundscape_depth = 8;
/// Nesting multiplies them.
constexpr std::size_t max_soundscape_rules = 1024;

}  // namespace

/// What the soundscapes above one have said of it.
struct Soundscapes::Nesting {
    int depth = 0;
    logic::Span volume{1};
    int first_position = 0;
    /// For layers with a position, and for those without.
    std::optional<int> placed_at;
    std::optional<int> unplaced_at;

    [[nodiscard]] std::optional<int> position_in(const KeyValue& rule, std::string_view key) const {
        return rule.get(key).empty() ? std::nullopt
                                     : std::optional{first_position + std::clamp(to_int(rule.get(key)), 0, 255)};
    }

    [[nodiscard]] Nesting within(const KeyValue& rule) const {
        auto inner = *this;
        ++inner.depth;
        inner.volume *= volume_of(rule);
        inner.first_position = position_in(rule, "position").value_or(first_position);
        if (const auto all = position_in(rule, "positionoverride"); all && !placed_at)
            inner.placed_at = inner.unplaced_at = all;
        if (const auto rest = position_in(rule, "ambientpositionoverride"); rest && !unplaced_at)
            inner.unplaced_at = rest;
        return inner;
    }
};

Soundscapes::Soundscapes(const archive::FileStack& files, const std::string& map, SoundLibrary& sounds,
                         scene::Scene& scene, Progress& progress)
    : sounds_(sounds),
      scene_(scene),
      warnings_(progress.warnings()),
      scripts_(files, progress, "scripts/soundscapes_manifest.txt", fmt::format("scripts/soundscapes_{}.txt", map),
               ScriptIndex::Winner::last) {}

std::string Soundscapes::add(std::string_view reference) {
    const auto name = lower(trim(reference));
    if (name.empty()) return {};
    const auto [entry, is_new] = scene_.audio.ambiences.try_emplace(valid_utf8(name));
    rules_left_ = max_soundscape_rules;
    if (is_new) add_rules(entry->second, name, {});
    return entry->first;
}

void Soundscapes::add_rules(logic::Ambience& ambience, const std::string& name, const Nesting& nesting) {
    const auto* script = scripts_.find(name);
    if (script == nullptr)
        return warnings_.add("missingSoundscape", name, "No script in the places searched has the soundscape {}.",
                             name);
    for (const auto& rule : script->children) {
        if (rules_left_ == 0)
            return warnings_.add("badValue", name, "The soundscape {} passes the limit of {} rules.", name,
                                 max_soundscape_rules);
        --rules_left_;
        const auto kind = lower(rule.key);
        if (kind == "dsp" && nesting.depth == 0) ambience.dsp = to_int(rule.value);
        if (kind == "dsp_volume" && nesting.depth == 0) ambience.dsp_volume = to_float(rule.value);
        // The game plays no loop without a volume.
        if ((kind == "playlooping" && !rule.get("volume").empty()) || kind == "playrandom")
            add_layer(ambience, rule, nesting);
        if (kind == "playsoundscape" && nesting.depth < max_soundscape_depth)
            add_rules(ambience, lower(trim(rule.get("name"))), nesting.within(rule));
    }
}

void Soundscapes::add_layer(logic::Ambience& ambience, const KeyValue& rule, const Nesting& nesting) {
    logic::AmbienceLayer layer{
        .volume = volume_of(rule) * nesting.volume, .pitch = pitch_of(rule), .range = range_of(rule)};
    for (const auto& wave : waves_of(rule)) {
        if (auto sound = sounds_.add(wave); !sound.empty()) layer.sounds.push_back(std::move(sound));
    }
    if (equals_ignoring_case(rule.key, "playrandom")) layer.interval = span_of(rule.get("time"), 0);
    layer.scattered = equals_ignoring_case(rule.get("position"), "random");
    const auto own = nesting.position_in(rule, "position");
    if (!layer.scattered) layer.position = !own ? nesting.unplaced_at : nesting.placed_at ? nesting.placed_at : own;
    if (!layer.sounds.empty()) ambience.layers.push_back(std::move(layer));
}

}  // namespace dh::source
