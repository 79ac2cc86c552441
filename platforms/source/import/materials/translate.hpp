#pragma once

#include "platforms/source/import/materials/material_draft.hpp"

namespace dh::source {

/// What a map recorded of a material when it was compiled.
struct CompiledLook {
    Vec3 mean_color{0.5F};
    bool translucent = false;
};

struct MaterialRequest {
    MaterialLookup lookup;
    /// Of one that a map's faces wear. What is missing of it is drawn in this look, and belongs to the map.
    std::optional<CompiledLook> look;
    /// Whose pallet the checker goes to, when the material is missing.
    std::string asker;
};

/// Whether faces with this material draw nothing: the editor's markers, and the sky.
[[nodiscard]] bool is_marker(std::string_view name);
[[nodiscard]] bool is_marker(const MaterialLookup& lookup);

/// What is missing draws as a checker. No pixel is decoded.
[[nodiscard]] MaterialRecipe translate_material(const MaterialRequest& request, TextureFiles& files);

}  // namespace dh::source
