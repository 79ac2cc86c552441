#include "platforms/source/import/light_styles.hpp"

#include <algorithm>
#include <numeric>

#include "platforms/source/formats/values.hpp"

namespace dh::source {

namespace {

constexpr int starts_dark_flag = 1;

/// A letter for each tenth of a second: `a` is dark and `m` is normal.
constexpr auto presets = std::to_array<std::string_view>({
    "m",
    "mmnmmommommnonmmonqnmmo",
    "abcdefghijklmnopqrstuvwxyzyxwvutsrqponmlkjihgfedcba",
    "mmmmmaaaaammmmmaaaaaabcdefgabcdefg",
    "mamamamamama",
    "jklmnopqrstuvwxyzyxwvutsrqponmlkj",
    "nmonqnmomnmomomno",
    "mmmaaaabcdefgmmmmaaaammmaamm",
    "mmmaaammmaaammmabcdefaaaammmmabcdefmmmaaaa",
    "aaaaaaaazzzzzzzz",
    "mmamammmmammamamaaamammma",
    "abcdefghijklmnopqrrqponmlkjihgfedcba",
    "mmnnmmnnnmmnn",
});

float mean_of(std::string_view pattern) {
    const auto steps = brightness_steps(pattern);
    return std::ranges::fold_left(steps, 0.0F, std::plus{}) / static_cast<float>(steps.size());
}

std::string_view preset(int style) {
    return style > 0 && style < std::ssize(presets) ? presets[style] : presets[0];
}

}  // namespace

std::vector<float> brightness_steps(std::string_view pattern) {
    std::vector<float> steps(pattern.size());
    std::ranges::transform(pattern, steps.begin(), [](char letter) {
        return static_cast<float>(std::clamp(letter, 'a', 'z') - 'a') / ('m' - 'a');
    });
    return steps;
}

std::string_view lit_pattern(const Entity& light) {
    return light.get("pattern").empty() ? preset(to_int(light.get("defaultstyle"))) : light.get("pattern");
}

StyleBrightness starting_brightness(std::span<const Entity> entities) {
    StyleBrightness brightness{};
    for (int style = 0; style < std::ssize(brightness); ++style) brightness[style] = mean_of(preset(style));
    // Lights spawn in order, so the last on a style sets it.
    for (const auto& entity : entities) {
        const auto class_name = entity.class_name();
        if (!class_name.starts_with("light") || class_name == "light_dynamic") continue;
        const int style = to_int(entity.get("style"));
        if (style >= first_switched_style && style < std::ssize(brightness)) {
            brightness[style] =
                (to_int(entity.get("spawnflags")) & starts_dark_flag) != 0 ? 0 : mean_of(lit_pattern(entity));
        }
    }
    return brightness;
}

}  // namespace dh::source
