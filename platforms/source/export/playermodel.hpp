#pragma once

#include "platforms/source/export/blood.hpp"
#include "platforms/source/export/materials.hpp"

namespace dh::source::playermodel {

/// Raise it when the same avatar and settings would give other files: it is part of the hash that names them.
constexpr int exporter_version = 3;

struct Playermodel {
    compile::Description model;
    /// Nothing when the settings want none, or no mesh is on the arms.
    std::optional<compile::Description> hands;
    GameFiles materials;

    float scale = 1;
    float hip_ratio = 1;
    float ankle = 0;
    std::size_t triangles = 0;
    std::map<std::string, std::string> renamed_bones;
    BloodReport blood;
};

/// Its files are named after `hash`. `barcode` is for the addon to know it by.
[[nodiscard]] Playermodel build_playermodel(Context& context, const std::string& hash, const std::string& barcode);

/// The same on a citizen's animations.
[[nodiscard]] compile::Description npc_of(compile::Description playermodel);

/// The arms of what is worn by default, for bone merging onto a weapon.
[[nodiscard]] std::optional<compile::Description> hands_of(const compile::Description& playermodel, const Body& body);

/// One mesh for each material.
[[nodiscard]] compile::SubModel sub_model_of(const std::string& name, std::span<const compile::Mesh* const> meshes);
/// Of one frame, with each bone at `positions` from its parent and at its own angles.
void add_still_sequence(compile::Description& model, const std::string& name, std::span<const Vec3> positions);

}  // namespace dh::source::playermodel
