#pragma once

/// When a stage's output changes, raise that stage. Its keys change with it, so a re-import redoes that stage alone.
namespace dh::source::stage_version {

constexpr int geometry = 4;
constexpr int materials = 3;
constexpr int textures = 3;
constexpr int models = 2;
constexpr int props = 3;
constexpr int lightmap = 2;
constexpr int effects = 2;
constexpr int collision = 3;
constexpr int sky = 3;
constexpr int lights = 1;
constexpr int probes = 1;
constexpr int reflections = 3;
constexpr int visibility = 1;
constexpr int logic = 3;
constexpr int sounds = 1;

/// What a manifest states: a map with a lower one is stale.
constexpr int importer = geometry + materials + textures + models + props + lightmap + effects + collision + sky +
                         lights + probes + reflections + visibility + logic + sounds;

}  // namespace dh::source::stage_version
