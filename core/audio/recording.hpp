#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "core/base/bytes.hpp"

/// Sound files, from the forms that games keep to those that browsers and engines play.
namespace dh::audio {

struct RecordingFacts {
    /// Of what `playable` makes of it: `wav`, `mp3` or `ogg`.
    std::string_view extension;
    /// Where it starts again and where from, in seconds.
    std::optional<std::pair<float, float>> loop;
};

/// By its content. Throws, calling it `name`, for what is no sound.
[[nodiscard]] RecordingFacts examine(Bytes file, std::string_view name);

/// MP3 and Ogg as they are; anything else as a WAV of 16-bit samples, with its loop in a `smpl` chunk.
[[nodiscard]] Buffer playable(Bytes file, std::string_view name);

/// Its first frame, and the one after its last.
using Loop = std::pair<std::uint32_t, std::uint32_t>;

[[nodiscard]] Buffer encode_wave(std::span<const std::int16_t> samples, std::uint32_t channels, std::uint32_t rate,
                                 std::optional<Loop> loop);

}  // namespace dh::audio
