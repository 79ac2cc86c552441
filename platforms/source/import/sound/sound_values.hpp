#pragma once

#include "core/logic/logic.hpp"
#include "platforms/source/formats/key_values.hpp"

namespace dh::source {

/// Of a sound script's entry or a soundscape's rule: numbers, two with a comma between, or the games' names for them.
[[nodiscard]] logic::Span span_of(std::string_view text, float usual);
[[nodiscard]] logic::Span volume_of(const KeyValue& rule);
[[nodiscard]] logic::Span pitch_of(const KeyValue& rule);
/// In meters, from its `soundlevel` or its `attenuation`.
[[nodiscard]] float range_of(const KeyValue& rule);
/// Its `wave`s, and those of its `rndwave`s.
[[nodiscard]] std::vector<std::string> waves_of(const KeyValue& rule);

}  // namespace dh::source
