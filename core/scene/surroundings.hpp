#pragma once

#include "core/geometry/box.hpp"
#include "core/image/atlas.hpp"
#include "core/image/bitmap.hpp"
#include "core/image/hdr.hpp"
#include "core/scene/material.hpp"

/// What belongs to a level as a whole.
namespace dh::scene {

/// Light that can be switched, as pieces of a second atlas.
struct LightLayer {
    struct Chart {
        image::Corner in_lightmap;
        image::Corner in_layers;
        image::Size size;
    };

    int style = 0;
    /// Of the lamps that make it.
    std::string name;
    /// How much of it the lightmap holds.
    float brightness = 1;
    std::vector<Chart> charts;
};

struct Lightmap {
    /// At each surface's own normal, as the level starts.
    image::HdrImage atlas;
    /// Where the light comes from, as in a normal map, and no longer than 1. Empty when no surface knows.
    image::Bitmap directions;
    std::vector<LightLayer> layers;
    image::HdrImage layer_atlas;
};

/// Linear, from `start` to `end` meters.
struct Fog {
    Vec3 color{1};
    float start = 0;
    float end = 0;
    float max_density = 1;
};

struct Sky {
    /// An `image::panorama`.
    Asset hdr;
    /// The same, for a viewer that only draws surfaces.
    Texture picture;
};

/// A miniature that is drawn behind the world, grown by `scale` about `anchor`, which then lies at the origin.
struct Backdrop {
    Vec3 anchor{0};
    float scale = 16;
    std::optional<Fog> fog;
};

/// Splits space into cells, from its first node on. A child below 0 is the cell `-child - 1`.
struct PartitionNode {
    Vec3 normal;
    float distance;
    /// For the points with `dot(normal, point) >= distance`, and for the rest.
    std::array<std::int32_t, 2> children;
};

struct ProbeGroup {
    struct Probe {
        Vec3 position;
        /// Of the light that a surface shows, by its normal.
        std::array<Vec3, 9> harmonics;
    };

    struct Cell {
        Box bounds;
        std::uint32_t first_probe = 0;
        std::uint32_t probe_count = 0;
    };

    std::vector<Probe> probes;
    std::vector<Cell> cells;
};

struct Visibility {
    /// For each cell; -1 is solid.
    std::vector<std::int32_t> clusters;
    /// Where each cluster's row starts, and then where the last ends.
    std::vector<std::uint32_t> row_starts;
    /// A bit for each cluster that may be seen. A zero byte is followed by how many of them it stands for.
    std::vector<std::uint8_t> rows;
};

}  // namespace dh::scene
