#pragma once

#include "platforms/source/formats/bsp_extras.hpp"
#include "platforms/source/formats/values.hpp"
#include "platforms/source/import/entity_nodes.hpp"
#include "platforms/source/import/light_styles.hpp"
#include "platforms/source/import/map_materials.hpp"
#include "platforms/source/import/space.hpp"
#include "platforms/source/import/world/sky_room.hpp"

namespace dh::source {

/// By the report's keys.
using Counts = std::map<std::string, std::uint64_t>;

/// What the later steps of a map's import work from. Each adds to the scene, counts what it did, and gives its summary.
struct MapContext {
    const bsp::File& map;
    /// In lower case, as the game knows it.
    std::string name;
    const bsp::Surfaces& surfaces;
    const bsp::Tree& tree;
    const SkyRoom& room;
    std::span<const Entity> entities;
    const StyleBrightness& brightness;
    const bsp::DetailProps& details;
    /// One for each of the scene's first nodes.
    std::span<const EntityNode> nodes;
    std::span<const PlacedFace> faces;
    std::span<const MaterialSlot> slots;
    const archive::FileStack& files;
    MaterialLibrary& materials;
    scene::Scene& scene;
    Progress& progress;

    /// With its node. `visit` adds no nodes.
    void for_each_entity(const std::function<void(const Entity&, scene::Node&)>& visit) const {
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            if (nodes[index].entity != nullptr) visit(*nodes[index].entity, scene.nodes[index]);
        }
    }

    /// The first of a class, or one without keys.
    [[nodiscard]] const Entity& first_of(std::string_view class_name) const {
        static const Entity none;
        const auto found = std::ranges::find(entities, class_name, &Entity::class_name);
        return found == entities.end() ? none : *found;
    }

    void give_mesh(scene::Node& node, std::vector<scene::Primitive> primitives) const {
        node.mesh = scene.meshes.size();
        scene.meshes.push_back({node.name, std::move(primitives)});
    }

    /// One that is no entity. Good until the next is added.
    scene::Node& add_node(const std::string& id) const {  // NOLINT(modernize-use-nodiscard)
        return scene.nodes.emplace_back(scene::Node{.id = id, .name = id});
    }
};

[[nodiscard]] inline bool has_flag(const Entity& entity, int flags) {
    return (to_int(entity.get("spawnflags")) & flags) != 0;
}

}  // namespace dh::source
