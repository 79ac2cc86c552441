#pragma once

#include "core/archive/file_source.hpp"
#include "core/base/json.hpp"
#include "core/image/bitmap.hpp"
#include "core/voxels/build.hpp"

namespace dh::minecraft {

/// The user's resource pack, or the game's own jar.
class ResourcePack {
public:
    /// Throws if it has no block's texture. `name` is for that.
    ResourcePack(std::shared_ptr<const archive::FileSource> files, std::string_view name);

    /// For its top, sides and bottom, such as `minecraft/oak_log_top`. All are empty if the pack has none.
    [[nodiscard]] std::array<std::string, 3> textures_of(const voxels::BlockKind& kind) const;
    /// Square, with a side that is a power of two: the first frame of one that moves, and tinted if the game would.
    [[nodiscard]] image::Bitmap picture(const std::string& texture) const;

private:
    [[nodiscard]] Json json_at(std::string_view folder, std::string_view id) const;
    /// By their names in the model of the block's state, where the pack has models.
    [[nodiscard]] std::map<std::string, std::string> model_textures(const voxels::BlockKind& kind) const;

    std::shared_ptr<const archive::FileSource> files_;
    /// What comes before `assets/`.
    std::string root_;
    /// The path of each texture.
    std::map<std::string, std::string> paths_;
};

}  // namespace dh::minecraft
