#pragma once

#include <array>
#include <cstdint>

#include "core/geometry/math.hpp"

/// A compiled map's structures as they lie in versions 19 to 22. Lengths are Source units.
namespace dh::source::bsp {

enum class Lump : std::uint8_t {
    entities = 0,
    planes = 1,
    tex_data = 2,
    vertices = 3,
    visibility = 4,
    nodes = 5,
    tex_infos = 6,
    faces = 7,
    lighting = 8,
    leaves = 10,
    edges = 12,
    surface_edges = 13,
    models = 14,
    world_lights = 15,
    leaf_faces = 16,
    leaf_brushes = 17,
    brushes = 18,
    brush_sides = 19,
    areas = 20,
    displacements = 26,
    original_faces = 27,
    vertex_normals = 30,
    vertex_normal_indices = 31,
    displacement_vertices = 33,
    game = 35,
    leaf_water = 36,
    pakfile = 40,
    cubemaps = 42,
    texture_names = 43,
    texture_name_offsets = 44,
    overlays = 45,
    displacement_triangles = 48,
    ambient_ranges_hdr = 51,
    ambient_ranges = 52,
    lighting_hdr = 53,
    world_lights_hdr = 54,
    ambient_samples_hdr = 55,
    ambient_samples = 56,
    faces_hdr = 58,
    multiblend_of_black_mesa = 61,
    multiblend = 63,
};

constexpr std::size_t lump_count = 64;

struct LumpEntry {
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
    std::uint32_t version = 0;
    std::uint32_t unpacked_size = 0;
};

struct Header {
    std::array<char, 4> magic{'V', 'B', 'S', 'P'};
    std::uint32_t version = 20;
    std::array<LumpEntry, lump_count> lumps{};
    std::uint32_t revision = 0;
};

struct GameLumpEntry {
    std::array<char, 4> reversed_id;
    std::uint16_t flags;
    std::uint16_t version;
    std::uint32_t offset;  ///< From the start of the file.
    std::uint32_t size;    ///< Unpacked.
};

struct Plane {
    Vec3 normal;
    float distance;
    std::int32_t type;
};

using Edge = std::array<std::uint16_t, 2>;

/// Bits of `TexInfo::flags`.
namespace surface {
constexpr std::uint32_t sky_2d = 0x2;
constexpr std::uint32_t sky = 0x4;
constexpr std::uint32_t water = 0x8;
constexpr std::uint32_t translucent = 0x10;
constexpr std::uint32_t trigger = 0x40;
constexpr std::uint32_t no_draw = 0x80;
constexpr std::uint32_t hint = 0x100;
constexpr std::uint32_t skip = 0x200;
constexpr std::uint32_t no_light = 0x400;
constexpr std::uint32_t bump_light = 0x800;
constexpr std::uint32_t no_decals = 0x2000;
}  // namespace surface

/// Two planes that give a point's place on a picture, in its pixels.
struct Projection {
    Vec4 s;
    Vec4 t;

    [[nodiscard]] Vec2 of(Vec3 point) const { return {glm::dot(s, Vec4{point, 1}), glm::dot(t, Vec4{point, 1})}; }
};

struct TexInfo {
    Projection texture;
    Projection lightmap;
    std::uint32_t flags;
    std::int32_t tex_data;
};

struct TexData {
    Vec3 reflectivity;  ///< The texture's mean colour, linear.
    std::int32_t name;
    glm::ivec2 size;
    glm::ivec2 view_size;
};

constexpr std::uint8_t no_style = 255;

struct Face {
    std::uint16_t plane;
    std::uint8_t side;
    std::uint8_t on_node;
    std::int32_t first_edge;
    std::int16_t edge_count;
    std::int16_t tex_info;
    std::int16_t displacement;  ///< Or -1.
    std::int16_t fog_volume;
    std::array<std::uint8_t, 4> styles;
    std::int32_t light_offset;  ///< Or -1.
    float area;
    glm::ivec2 luxel_origin;
    glm::ivec2 luxel_extent;  ///< One less than the luxels on each side.
    std::int32_t original_face;
    std::uint16_t primitive_count;
    std::uint16_t first_primitive;
    std::uint32_t smoothing_groups;
};

struct Model {
    Vec3 lower;
    Vec3 upper;
    Vec3 origin;
    std::int32_t head_node;
    std::int32_t first_face;
    std::int32_t face_count;
};

/// Bits of `Displacement::flags`. Without the top one, the field is something older.
constexpr std::uint32_t has_multiblend = 0xc0000000;
constexpr std::uint32_t no_hull_collision = 0x80000004;

struct Displacement {
    Vec3 start;  ///< Near the corner of the face that its grid begins at.
    std::int32_t first_vertex;
    std::int32_t first_triangle;
    std::int32_t power;
    std::uint32_t flags;
    float smoothing_angle;
    std::int32_t contents;
    std::uint16_t face;
    std::array<std::uint8_t, 138> neighbours_and_samples;
};

struct DisplacementVertex {
    Vec3 direction;
    float distance;
    float alpha;  ///< 0 to 255.
};

/// How a vertex is painted with four textures.
struct Multiblend {
    Vec4 weights;
    std::array<float, 16> alphas_and_colors;
};

/// Linear light, `channel * 2^exponent / 255`.
struct Luxel {
    std::uint8_t r, g, b;
    std::int8_t exponent;
};

static_assert(sizeof(Header) == 1036 && sizeof(GameLumpEntry) == 16 && sizeof(Plane) == 20 && sizeof(TexInfo) == 72 &&
              sizeof(TexData) == 32 && sizeof(Face) == 56 && sizeof(Model) == 48 && sizeof(Displacement) == 176 &&
              sizeof(DisplacementVertex) == 20);

}  // namespace dh::source::bsp
