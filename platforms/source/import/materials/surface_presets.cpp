#include <algorithm>

#include "platforms/source/import/materials/aspects.hpp"

namespace dh::source {

namespace {

struct Preset {
    std::string_view name;
    /// Games make their own names from these: `metal_barrel`, `solidmetal`, `wood_crate`.
    std::string_view words;
};

/// The first that fits wins.
constexpr auto surface_presets = std::to_array<Preset>({
    {"glass", "glass pottery"},
    {"metal",
     "metal chain canister popcan paintcan weapon grenade crowbar roller ladder gunship strider jalopy computer"},
    {"wood", "wood"},
    {"stone", "concrete rock boulder stone brick asphalt plaster sheetrock"},
    {"tile", "tile porcelain"},
    {"grass", "grass foliage hay"},
    {"sand", "sand"},
    {"dirt", "dirt mud gravel clay"},
    {"snow", "snow ice"},
    {"flesh", "flesh antlion watermelon player"},
    {"fabric", "carpet cloth paper cardboard upholstery leather"},
    {"rubber", "rubber tire"},
    {"plastic", "plastic item"},
    {"water", "water slime wade"},
});

}  // namespace

std::optional<std::string_view> surface_preset(std::string_view surface_property) {
    const auto name = lower(surface_property);
    for (const auto& [preset, words] : surface_presets) {
        if (std::ranges::any_of(split(words, " "), [&](std::string_view word) { return name.contains(word); }))
            return preset;
    }
    return std::nullopt;
}

}  // namespace dh::source
