#pragma once

#include "platforms/source/formats/bsp_file.hpp"

/// The lumps that are plain lists of things in a map.
namespace dh::source::bsp {

struct Overlay {
    std::int32_t id = 0;
    std::int16_t tex_info = 0;
    /// With its render order in the two top bits.
    std::uint16_t face_count = 0;
    std::array<std::int32_t, 64> faces{};
    Vec2 u_range{0, 1};
    Vec2 v_range{0, 1};
    /// In its plane. The first three z are that plane's u axis, and the last is 1 when its v axis is flipped.
    std::array<Vec3, 4> corners{};
    Vec3 origin{0};
    Vec3 normal{0, 0, 1};
};

struct Cubemap {
    glm::ivec3 origin;
    std::int32_t size;
};

struct LeafWater {
    float surface;
    float floor;
    std::int16_t tex_info;
    std::int16_t padding;
};

struct WorldLight {
    enum class Type : std::int32_t { surface, point, spot, sun, quake, sky };

    Vec3 origin{0};
    Vec3 intensity{0};
    Vec3 normal{0};
    std::int32_t cluster = 0;
    Type type = Type::point;
    std::int32_t style = 0;
    /// Cosines: a spot is full within the first, and dark outside the second.
    Vec2 cone{0};
    float exponent = 0;
    float radius = 0;
    /// Constant, linear and quadratic.
    Vec3 attenuation{0, 0, 1};
    std::uint32_t is_in_ambient = 0;
    std::array<std::int32_t, 2> tex_info_and_owner{};
};

[[nodiscard]] std::vector<WorldLight> read_world_lights(const File& map, bool is_hdr);

struct DetailSprite {
    Vec2 top_left;
    Vec2 bottom_right;
    Vec2 top_left_uv;
    Vec2 bottom_right_uv;
};

struct DetailProp {
    Vec3 origin{0};
    Vec3 angles{0};
    /// Among the models or the sprites.
    std::uint16_t shape = 0;
    std::uint16_t leaf = 0;
    Luxel light{};
    std::array<std::uint8_t, 8> styles_and_sway{};
    std::uint8_t faces_viewer = 0;
    std::array<std::uint8_t, 3> padding{};
    /// 0 is a model and 1 a flat sprite; the rest are sprites in other arrangements.
    std::uint8_t type = 1;
    std::array<std::uint8_t, 3> more_padding{};
    float scale = 1;
};

struct DetailProps {
    std::vector<std::string> models;
    std::vector<DetailSprite> sprites;
    std::vector<DetailProp> props;  ///< Each one's `shape` is valid, and its numbers finite.
};

[[nodiscard]] DetailProps read_detail_props(const File& map);

/// The entity lump in a `<map>_l_<n>.lmp`, or nothing for a file with another lump.
[[nodiscard]] std::optional<Buffer> entities_in_lump_file(Bytes file, std::string_view name);

static_assert(sizeof(Overlay) == 352 && sizeof(WorldLight) == 88 && sizeof(DetailProp) == 52);

}  // namespace dh::source::bsp
