#pragma once

#include "platforms/source/formats/key_values.hpp"
#include "platforms/source/import/materials/material_library.hpp"

namespace dh::source {

struct ModelRequest {
    /// A content path, with its extension.
    std::string path;
    std::size_t first_layer = 0;
    /// Every skin and every clip, in place of the next two.
    bool is_whole = false;
    std::set<std::size_t> skins;
    /// Sequences or activities, in lower case.
    std::set<std::string> clips;
    /// The `.vhv` of each placement that has one.
    std::vector<archive::StoredFile> lights;
};

enum class Physics : std::uint8_t { pieces, no_file, unreadable };

/// What a model may collide as, in its own frame.
struct ModelShapes {
    /// Null without physics.
    scene::Hulls first_solid;
    /// The same, or of a model with several, each at its bone.
    scene::Hulls posed_solids;
    Box hull;
    Box view;
    bool stops_players = true;
};

struct ImportedModel {
    /// Nothing after a warning.
    std::optional<scene::ModelId> id;
    std::optional<Error> failure;

    std::size_t vertices = 0;
    std::size_t triangles = 0;
    std::size_t bones = 0;
    std::size_t morphs = 0;
    Physics physics = Physics::no_file;
    ModelShapes shapes;
    float kilograms = 0;
    std::string surface;
    KeyValue key_values;

    /// For each body group: an entity's `body`, divided by this, picks among its choices.
    std::vector<std::size_t> body_bases;
    /// Those of the request that it has.
    std::map<std::string, scene::ClipId> clips;
    /// One for each of the request's. Empty where that does not fit the model.
    std::vector<std::vector<image::Rgbe>> lights;
};

/// Adds the models that can be read to `scene`, and their materials. Each is decoded once here, on every core, and
/// none is kept: what would fail later is known now. One answer for each request.
[[nodiscard]] std::vector<ImportedModel> import_models(std::span<const ModelRequest> requests,
                                                       const archive::FileStack& files, MaterialLibrary& materials,
                                                       scene::Scene& scene, Progress& progress);

}  // namespace dh::source
