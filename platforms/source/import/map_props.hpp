#pragma once

#include "platforms/source/formats/bsp_file.hpp"
#include "platforms/source/import/entity_nodes.hpp"
#include "platforms/source/import/models/import_models.hpp"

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
};

struct MapProps {
    /// By the report's keys.
    std::map<std::string, std::uint64_t> counts;
    std::vector<EntityProp> entities;
};

struct PropSources {
    const bsp::File& map;
    /// Null when the map has none.
    const archive::FileSource* pakfile = nullptr;
    bool is_hdr = false;
    std::span<const Entity> entities;
    /// One for each of the scene's nodes.
    std::span<const EntityNode> nodes;
    const archive::FileStack& files;
};

/// Gives each prop entity's node its instance, and adds a node for each static prop.
[[nodiscard]] MapProps import_props(const PropSources& sources, MaterialLibrary& materials, scene::Scene& scene,
                                    Progress& progress);

}  // namespace dh::source
