#include "platforms/source/sample/sample_sounds.hpp"

#include <cmath>
#include <numbers>
#include <random>
#include <vector>

#include "core/audio/recording.hpp"

namespace dh::source::sample {

namespace {

constexpr std::uint32_t sample_rate = 11025;

double tone(double hertz, double time) {
    return std::sin(2 * std::numbers::pi * hertz * time);
}

Buffer wave_of(double seconds, bool loops, auto level_at) {
    std::vector<std::int16_t> samples(static_cast<std::size_t>(seconds * sample_rate));
    for (std::size_t index = 0; index < samples.size(); ++index)
        samples[index] =
            static_cast<std::int16_t>(std::lround(8000 * level_at(static_cast<double>(index) / sample_rate)));
    return audio::encode_wave(
        samples, 1, sample_rate,
        loops ? std::optional{audio::Loop{0, static_cast<std::uint32_t>(samples.size())}} : std::nullopt);
}

}  // namespace

std::map<std::string, Buffer> sample_sounds() {
    std::map<std::string, Buffer> files;
    files["sound/sample/hum.wav"] =
        wave_of(1, true, [](double time) { return (tone(60, time) + tone(120, time) / 2) / 2; });
    files["sound/sample/wind.wav"] = wave_of(2, true, [noise = std::minstd_rand{}, level = 0.0](double time) mutable {
        level += (static_cast<double>(noise() % 2001) / 1000 - 1 - level) / 12;
        return level * (3 + tone(0.5, time));
    });
    files["sound/sample/bird.wav"] =
        wave_of(0.25, false, [](double time) { return tone(2400 + 3000 * time, time) * tone(8, time); });
    files["sound/sample/creak.wav"] =
        wave_of(0.8, false, [](double time) { return std::pow(tone(140 + 60 * time, time), 7) * tone(0.625, time); });
    files["sound/sample/click.wav"] =
        wave_of(0.1, false, [](double time) { return 2 * tone(900, time) * std::exp(-60 * time); });

    files["scripts/game_sounds_manifest.txt"].append(
        "game_sounds_manifest { precache_file scripts/game_sounds_sample.txt }\n");
    files["scripts/game_sounds_sample.txt"].append(
        R"(Sample.Creak { wave sample/creak.wav pitch "95,105" soundlevel SNDLVL_70dB }
Buttons.snd1 { wave sample/click.wav volume 0.8 }
)");
    files["scripts/soundscapes_manifest.txt"].append("soundscapes_manifest { file scripts/soundscapes_sample.txt }\n");
    files["scripts/soundscapes_sample.txt"].append(R"(Sample.Workshop
{
	dsp 1
	playlooping { wave sample/hum.wav volume 0.4 }
}
Sample.Garden
{
	playlooping { wave sample/wind.wav volume 0.6 }
	playrandom { time "2,5" pitch "90,120" position random rndwave { wave sample/bird.wav } }
}
)");
    return files;
}

}  // namespace dh::source::sample
