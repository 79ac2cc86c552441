#pragma once

#include "core/voxels/mesh.hpp"
#include "daemon/pipelines/level_files.hpp"
#include "platforms/minecraft/resource_pack.hpp"
#include "platforms/source/vmf/block_material.hpp"
#include "platforms/source/vmf/map.hpp"

namespace dh::daemon::pipelines {

/// What a build's blocks look like: by the table of materials, the user's resource pack, or their colours.
class BlockLooks {
public:
    explicit BlockLooks(LevelFiles& files);

    [[nodiscard]] const source::vmf::MaterialTable& table() const { return table_; }

    /// These give a look for each kind, and add what those number.
    [[nodiscard]] std::vector<voxels::Look> for_map(const voxels::Build& build,
                                                    std::vector<source::vmf::Material>& materials);
    [[nodiscard]] std::vector<voxels::Look> for_mesh(const voxels::Build& build, std::vector<voxels::MeshPart>& parts);

    /// The pack's materials that `map` shows. Gives their folder, unless there are none.
    [[nodiscard]] std::optional<Path> write_materials(const source::vmf::Map& map, const Path& folder) const;

private:
    /// Empty unless the pack has them all.
    [[nodiscard]] std::array<std::string, 3> textures_of(const voxels::BlockKind& kind);

    LevelFiles& files_;
    source::vmf::MaterialTable table_;
    std::optional<minecraft::ResourcePack> pack_;
    /// Below `materials/`.
    std::string pack_folder_;
    /// By the pack's names.
    std::map<std::string, source::vmf::BlockMaterial> pictures_;
};

}  // namespace dh::daemon::pipelines
