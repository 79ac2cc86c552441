#pragma once

/// When a stage's output changes, raise that stage. Its keys change with it, so a re-import redoes that stage alone.
namespace dh::source::stage_version {

constexpr int geometry = 2;
constexpr int materials = 2;
constexpr int textures = 2;
constexpr int models = 1;
constexpr int props = 1;
constexpr int lightmap = 1;

/// What a manifest states: a map with a lower one is stale.
constexpr int importer = geometry + materials + textures + models + props + lightmap;

}  // namespace dh::source::stage_version
