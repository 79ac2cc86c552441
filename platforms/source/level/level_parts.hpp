#pragma once

#include "platforms/source/formats/displacement.hpp"
#include "platforms/source/formats/studio/phy.hpp"
#include "platforms/source/level/read_level.hpp"

namespace dh::source {

[[nodiscard]] Transform placed_at(Vec3 origin, Vec3 angles);
[[nodiscard]] Transform entity_place(const level::Keys& entity);
[[nodiscard]] Vec4 placed_plane(const Transform& place, Vec4 plane);

void add_displacement(level::Level& made, const DisplacementGrid& grid, std::span<const Vec3> offsets,
                      level::MaterialId material);

/// Adds props as their collision models.
class PropSolids {
public:
    PropSolids(level::Reading& reading, std::function<archive::FileStack()> open_files)
        : reading_(reading), open_files_(std::move(open_files)) {}

    void add(std::string_view model, const Transform& place, float scale = 1);
    /// If it is a prop that stands in the way.
    void add_entity(const level::Keys& entity, const Transform& place);

private:
    level::Reading& reading_;
    std::function<archive::FileStack()> open_files_;
    std::optional<archive::FileStack> files_;
    std::map<std::string, std::vector<studio::PhySolid>> models_;
};

}  // namespace dh::source
