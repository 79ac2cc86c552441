#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/base/progress.hpp"
#include "core/scene/scene.hpp"
#include "platforms/source/formats/entities.hpp"

namespace dh::source {

struct EntityNode {
    scene::Node node;                  ///< Without its mesh or its instance.
    std::optional<std::size_t> model;  ///< The brush model that it places.
    const Entity* entity = nullptr;    ///< Null for the world, and where the entities are lost.
};

/// Pitch, yaw and roll in degrees, as it spawns.
[[nodiscard]] Vec3 angles_of(const Entity& entity);

/// The world first, then a node for each other entity, at its origin and angles. A map whose entities are lost gets
/// a node for each brush model.
[[nodiscard]] std::vector<EntityNode> import_entities(std::span<const Entity> entities, std::size_t model_count,
                                                      Progress& progress);

}  // namespace dh::source
