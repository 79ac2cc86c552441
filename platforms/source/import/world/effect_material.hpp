#pragma once

#include "platforms/source/import/world/map_context.hpp"

namespace dh::source {

/// How the game draws an effect's material, whatever its shader says.
enum class EffectLook : std::uint8_t { decal, rope, foliage, sprite, glow };

enum class Facing : std::uint8_t { viewer, viewer_upright, its_own_way };

struct EffectMaterial {
    scene::MaterialId id = 0;
    /// In Source's units: its texture's pixels, times a decal's own scale.
    Vec2 size{0};
    /// These two are a sprite's.
    Vec2 pivot{0.5F};
    Facing facing = Facing::viewer;
};

/// Adds each to the scene once.
class EffectMaterials {
public:
    explicit EffectMaterials(const MapContext& context) : context_(context) {}

    /// Nothing, after a warning, for one that is missing or has no picture.
    [[nodiscard]] std::optional<EffectMaterial> add(std::string_view reference, EffectLook look);

private:
    const MapContext& context_;
    std::map<std::pair<std::string, EffectLook>, std::optional<EffectMaterial>> added_;
};

}  // namespace dh::source
