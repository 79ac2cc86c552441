#pragma once

#include "core/base/json_fwd.hpp"
#include "core/base/progress.hpp"
#include "core/level/level.hpp"
#include "platforms/minecraft/blocks.hpp"
#include "platforms/minecraft/schematic.hpp"

namespace dh::minecraft {

/// The blocks for one of a level's materials.
struct BlockChoice {
    Block whole;
    /// For its slabs and stairs. It has no stem where the user asked for a block that has none.
    Block shaped;
    /// Named in `--blocks` or `--palette`.
    bool is_users = false;
    /// Neither a colour nor a name told anything.
    bool is_fallback = false;
};

/// Chooses by the user's `--blocks`, then by a texture's colour, then by its name.
class BlockChooser {
public:
    /// Either text may be empty. With `has_old_ids` it chooses only blocks from before 1.13.
    BlockChooser(const protocol::ConvertOptions& options, std::string_view blocks_json, std::string_view palette_json,
                 bool has_old_ids, Warnings& warnings);

    /// Safe from any thread.
    [[nodiscard]] BlockChoice choose(const level::Material& material) const;
    /// For a material of exactly that name, after the user's own choices.
    void prefer(const std::string& material, std::string_view block) { preferred_[material] = named(block); }
    /// One that has every block that was named.
    [[nodiscard]] int data_version() const { return data_version_; }

private:
    struct Override {
        std::string key;
        Block block;
    };

    [[nodiscard]] Block named(std::string_view text);
    [[nodiscard]] bool has_shapes(const Block& block) const;
    [[nodiscard]] Block nearest(Vec3 light, Block::Family family, bool needs_shapes) const;
    [[nodiscard]] BlockChoice with_shapes(const Block& block) const;
    [[nodiscard]] BlockChoice by_look(const level::Material& material) const;

    bool has_old_ids_;
    bool has_own_palette_;
    int data_version_ = usual_data_version;
    Warnings& warnings_;
    /// What the blocks that are not known borrow.
    std::set<std::string, std::less<>> own_names_;
    std::vector<Override> overrides_;
    std::map<std::string, Block> preferred_;
    /// With their colours in Oklab.
    std::vector<std::pair<Block, Vec3>> candidates_;
    Block hidden_;
    Block usual_;
    Block rock_;
};

/// Between two sRGB colours, in Oklab.
[[nodiscard]] float color_distance(std::uint32_t one, std::uint32_t other);

/// Null if it is not among `known_blocks`.
[[nodiscard]] const Block* find_block(std::string_view name);

}  // namespace dh::minecraft
