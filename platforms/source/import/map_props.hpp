#pragma once

#include "platforms/source/import/models/import_models.hpp"
#include "platforms/source/import/world/map_context.hpp"

namespace dh::source {

/// For the report.
struct EntityProp {
    std::string id;
    std::string class_name;
    std::string target_name;
    std::string model;
    std::size_t skin = 0;
    float kilograms = 0;
    std::string surface;
    int spawn_flags = 0;
    /// Of one that was settled: the meters that it fell, and onto what.
    float drop = 0;
    std::string rests_on;
};

struct PlacedProp {
    std::size_t node = 0;
    scene::ModelId model = 0;
    /// Null for a static one.
    const Entity* entity = nullptr;
    int solid = 0;
    /// In Source's frame.
    Vec3 lit_from{0};
    /// By the names that the map has for them.
    std::map<std::string, scene::ClipId> clips;
};

struct MapProps {
    Counts counts;
    std::vector<EntityProp> entities;
    std::vector<PlacedProp> placed;
    /// For each of the scene's models.
    std::vector<ModelShapes> shapes;
    std::vector<KeyValue> key_values;
};

/// Gives each prop entity's node its instance, and adds a node for each static prop and detail model. `pakfile` is null
/// when the map has none.
[[nodiscard]] MapProps import_props(const MapContext& context, const archive::FileSource* pakfile);

}  // namespace dh::source
