#pragma once

#include "platforms/source/export/pieces.hpp"

namespace dh::source::playermodel {

/// By their paths in the game.
using GameFiles = std::map<std::string, Buffer>;

constexpr std::size_t largest_texture = 1024;

/// One of the model's materials, which may stand for several of the avatar's.
struct Look {
    avatar::Material material;
    Piece::Blood blood = Piece::Blood::taken;
};

/// The engine has no colour of its own for what glows. So that is added to the texture, whose alpha, in an opaque
/// material, then says how much of each pixel glows. Its textures borrow `warnings`.
[[nodiscard]] avatar::Material with_glow_painted(avatar::Material material, Warnings& warnings);
[[nodiscard]] inline bool glows(const avatar::Material& material) {
    return material.emission != Vec3{0} && material.alpha == avatar::AlphaMode::opaque;
}

/// At most the engine's limit of them, in the order of their first use. Points each piece at its own, and where that
/// is an atlas moves its texture coordinates there.
[[nodiscard]] std::vector<Look> choose_looks(std::span<Piece> pieces, Context& context);

/// Adds a VMT for each and their VTFs, under `materials/<folder>`, and gives their names.
[[nodiscard]] std::vector<std::string> write_materials(std::span<const Look> looks, const std::string& folder,
                                                       GameFiles& files, Progress& progress);

/// One that cannot be read is a warning, and gives a pixel of `plain`, as does none.
[[nodiscard]] image::Bitmap load_or(const avatar::Texture& texture, image::Rgba plain, Warnings& warnings);

constexpr image::Rgba white_pixel{255, 255, 255, 255};
constexpr image::Rgba flat_pixel{128, 128, 255, 255};

/// Some of the avatar's materials, each with the part of its texture that is used, as one.
class Atlas {
public:
    struct Cell {
        avatar::Material material;
        /// With a Z of 0.
        Box used;
    };

    explicit Atlas(std::vector<Cell> cells);

    [[nodiscard]] Vec2 place(std::size_t cell, Vec2 uv) const;
    /// Its textures borrow `warnings`.
    [[nodiscard]] avatar::Material material(const std::string& name, Warnings& warnings) const;

private:
    [[nodiscard]] image::Bitmap paint(bool is_normal, Warnings& warnings) const;

    std::vector<Cell> cells_;
    std::size_t columns_;
    std::size_t side_;
    /// These two are in pixels. The margin keeps a mip from mixing cells.
    std::size_t cell_side_ = side_ / columns_;
    float margin_ = std::max(1.0F, static_cast<float>(cell_side_) / 32);
};

}  // namespace dh::source::playermodel
