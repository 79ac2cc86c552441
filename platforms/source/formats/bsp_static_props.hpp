#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/image/picture.hpp"
#include "platforms/source/formats/bsp_file.hpp"

namespace dh::source::bsp {

/// In the tables that both prop lumps start with.
constexpr std::size_t model_name_size = 128;

/// Bits of `StaticProp::flags`.
namespace prop_flag {
constexpr std::uint32_t fades = 0x1;
constexpr std::uint32_t has_lighting_origin = 0x2;
constexpr std::uint32_t no_draw = 0x4;
constexpr std::uint32_t fades_by_screen_size = 0x20;
constexpr std::uint32_t no_vertex_light = 0x40;
}  // namespace prop_flag

/// What every version's record starts with, and all that version 4 has.
struct StaticPropHead {
    Vec3 origin{0};
    Vec3 angles{0};
    std::uint16_t model = 0;
    std::uint16_t first_leaf = 0;
    std::uint16_t leaf_count = 0;
    std::uint8_t solid = 0;
    std::uint8_t short_flags = 0;
    std::int32_t skin = 0;
    float fade_start = 0;
    float fade_end = 0;
    Vec3 lighting_origin{0};
};

static_assert(sizeof(StaticPropHead) == 56);

struct StaticProp : StaticPropHead {
    std::uint32_t flags = 0;
    image::Rgba color{255, 255, 255, 255};
    float scale = 1;
    /// The mapper keeps it for graphics cards older than DirectX 9.
    bool is_for_old_cards = false;
};

struct StaticProps {
    std::vector<std::string> models;
    std::vector<StaticProp> props;  ///< Each one's `model` is valid.
};

[[nodiscard]] std::vector<std::string> read_model_names(ByteReader& reader);

/// The `sprp` lump, versions 4 to 11. Throws for a layout that is not known.
[[nodiscard]] StaticProps read_static_props(const File& map);

}  // namespace dh::source::bsp
