#include "platforms/source/import/light_styles.hpp"

#include <algorithm>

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
    float sum = 0;
    for (const char letter : pattern) sum += static_cast<float>(std::clamp(letter, 'a', 'z') - 'a');
    return sum / static_cast<float>(pattern.size()) / ('m' - 'a');
}

std::string_view preset(int style) {
    return style > 0 && style < std::ssize(presets) ? presets[style] : presets[0];
}

std::string_view starting_pattern(const Entity& light) {
    if ((to_int(light.get("spawnflags")) & starts_dark_flag) != 0) return "a";
    return light.get("pattern").empty() ? preset(to_int(light.get("defaultstyle"))) : light.get("pattern");
}

}  // namespace

StyleBrightness starting_brightness(std::span<const Entity> entities) {
    StyleBrightness brightness{};
    for (int style = 0; style < std::ssize(brightness); ++style) brightness[style] = mean_of(preset(style));
    // Lights spawn in order, so the last on a style sets it.
    for (const auto& entity : entities) {
        const auto class_name = entity.class_name();
        if (!class_name.starts_with("light") || class_name == "light_dynamic") continue;
        const int style = to_int(entity.get("style"));
        if (style >= first_switched_style && style < std::ssize(brightness)) {
            brightness[style] = mean_of(starting_pattern(entity));
        }
    }
    return brightness;
}

}  // namespace dh::source
