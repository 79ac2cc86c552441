#pragma once

#include "platforms/source/import/world/map_context.hpp"

namespace dh::source {

/// How the game draws an effect's material, whatever its shader says.
enum class EffectLook : std::uint8_t { decal, rope, foliage, sprite, glow };

struct EffectMaterial {
    scene::MaterialId id = 0;
    /// In Source's units: its texture's pixels, times a decal's own scale.
    Vec2 size{0};
};

/// Nothing, after a warning, for one that is missing or has no picture.
[[nodiscard]] std::optional<EffectMaterial> add_effect_material(const MapContext& context, std::string_view reference,
                                                                EffectLook look);

}  // namespace dh::source
