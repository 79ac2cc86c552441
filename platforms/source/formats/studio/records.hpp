#pragma once

#include <array>
#include <cstdint>

#include "core/geometry/math.hpp"

/// A studio model's structures as they lie in versions 44 to 49: the `.mdl`, and the `.vvd`, `.vtx` and `.ani` beside
/// it. Lengths are Source units. An offset counts from the start of the record that holds it.
namespace dh::source::studio {

using Offset = std::int32_t;

// A VTX has them at odd offsets.
#pragma pack(push, 1)
struct Table {
    std::int32_t count = 0;
    Offset offset = 0;
};
#pragma pack(pop)

template <std::size_t Count>
using Unread = std::array<std::int32_t, Count>;

constexpr std::uint32_t has_fixed_point_flexes = 0x4000;

/// Bits of `Header::flags`.
namespace model_flag {
constexpr std::uint32_t generated_hitboxes = 0x1;
constexpr std::uint32_t opaque = 0x4;
constexpr std::uint32_t mostly_opaque = 0x8;
constexpr std::uint32_t static_prop = 0x10;
constexpr std::uint32_t no_forced_fade = 0x800;
constexpr std::uint32_t phoneme_crossfade = 0x1000;
constexpr std::uint32_t ambient_boost = 0x10000;
constexpr std::uint32_t casts_no_shadow = 0x20000;
constexpr std::uint32_t casts_texture_shadows = 0x40000;
}  // namespace model_flag

struct Header {
    std::array<char, 4> magic{'I', 'D', 'S', 'T'};
    std::int32_t version = 48;
    std::uint32_t checksum = 0;
    std::array<char, 64> name{};
    std::int32_t size = 0;
    std::array<Vec3, 2> eyes_and_light{};
    /// The lower corner, and the upper.
    std::array<Vec3, 2> hull_bounds{};
    std::array<Vec3, 2> view_bounds{};
    std::uint32_t flags = 0;
    Table bones;
    Unread<2> bone_controllers{};
    Table hitbox_sets;
    Table animations;
    Table sequences;
    Unread<2> runtime{};
    Table textures;
    Table texture_folders;
    std::int32_t slot_count = 0;
    Table skins;
    Table body_parts;
    Table attachments;
    Unread<3> nodes{};
    Table flex_names;
    Table controllers;
    Table flex_rules;
    Table ik_chains;
    Table mouths;
    Unread<2> pose_parameters{};
    Offset surface = 0;
    Offset key_values = 0;
    std::int32_t key_values_size = 0;
    Table ik_locks;
    float kilograms = 0;
    std::uint32_t contents = 0;
    Table includes;
    Unread<1> runtime_model{};
    Offset block_file = 0;
    Table blocks;
    Unread<1> runtime_blocks{};
    Offset bones_by_name = 0;
    Unread<4> runtime_and_lods{};
    Table sliders;
    float flex_scale = 0;
    Unread<1> unused{};
    Offset second_header = 0;
    Unread<1> padding{};
};

struct SecondHeader {
    Unread<3> source_bones_and_light{};
    float eye_deflection = 0;
    Unread<60> linear_bones{};
};

struct BoneRecord {
    Offset name = 0;
    std::int32_t parent = -1;
    Unread<6> controllers{};
    Vec3 position{0};
    Vec4 rotation{0, 0, 0, 1};
    Vec3 angles{0};  ///< The same rotation, in radians about x, then y, then z.
    /// What one step of an animation's values is worth.
    Vec3 position_step{0};
    Vec3 angle_step{0};
    std::array<Vec4, 3> pose_to_bone{};  ///< Rows.
    Vec4 alignment{0};
    std::uint32_t flags = 0;
    std::int32_t procedure = 0;
    Offset procedure_data = 0;
    std::int32_t solid = 0;
    Offset surface = 0;
    std::uint32_t contents = 0;
    Unread<8> unused{};
};

/// Bits of an animation's and of a sequence's `flags`.
namespace motion {
constexpr std::uint32_t loops = 0x1;
constexpr std::uint32_t delta = 0x4;
constexpr std::uint32_t autoplay = 0x8;
constexpr std::uint32_t after = 0x10;  ///< A delta that turns within the bone's own frame.
constexpr std::uint32_t all_zeros = 0x20;
constexpr std::uint32_t by_frames = 0x40;
constexpr std::uint32_t declared_only = 0x800;
}  // namespace motion

/// Block 0 is the `.mdl`, where the offset counts from the animation's record.
struct BlockPlace {
    std::int32_t block = 0;
    Offset offset = 0;
};

struct AnimationRecord {
    Offset header = 0;
    Offset name = 0;
    float frames_per_second = 30;
    std::uint32_t flags = 0;
    std::int32_t frame_count = 1;
    Unread<8> movements{};
    BlockPlace data;
    Table ik_rules;
    Unread<3> hierarchy{};
    Offset sections = 0;
    std::int32_t section_frames = 0;
    Unread<3> zero_frames{};
};

/// Bits of `TrackHead::flags`.
namespace track {
constexpr std::uint8_t half_position = 0x01;
constexpr std::uint8_t rotation_48 = 0x02;
constexpr std::uint8_t position_runs = 0x04;
constexpr std::uint8_t angle_runs = 0x08;
constexpr std::uint8_t delta = 0x10;
constexpr std::uint8_t rotation_64 = 0x20;
}  // namespace track

struct TrackHead {
    std::uint8_t bone = 0;
    std::uint8_t flags = 0;
    std::int16_t next = 0;
};

struct SequenceRecord {
    Offset header = 0;
    Offset name = 0;
    Offset activity = 0;
    std::uint32_t flags = 0;
    std::int32_t activity_number = -1;
    std::int32_t activity_weight = 0;
    Table events;
    std::array<Vec3, 2> bounds{};
    std::int32_t blend_count = 1;
    Offset blends = 0;
    Unread<1> movements{};
    std::array<std::int32_t, 2> grid{1, 1};
    std::array<std::int32_t, 2> parameters{-1, -1};
    Vec2 parameter_start{0};
    Vec2 parameter_end{0};
    Unread<1> parameter_parent{};
    Vec2 fades{0};
    Unread<8> transitions{};
    std::int32_t ik_rule_count = 0;
    Unread<2> layers{};
    Offset bone_weights = 0;
    Unread<13> locks_and_key_values{};
};

/// In the `.ani`.
struct BlockRecord {
    std::uint32_t start = 0;
    std::uint32_t end = 0;
};

struct TextureRecord {
    Offset name = 0;
    Unread<15> runtime{};
};

struct IncludeRecord {
    Offset label = 0;
    Offset path = 0;
};

struct BodyPartRecord {
    Offset name = 0;
    std::int32_t model_count = 0;
    std::int32_t base = 1;
    Offset models = 0;
};

struct SubModelRecord {
    std::array<char, 64> name{};
    Unread<2> type_and_radius{};
    Table meshes;
    std::int32_t vertex_count = 0;
    std::uint32_t vertex_bytes_before = 0;
    std::uint32_t tangent_bytes_before = 0;
    Unread<2> attachments{};
    Table eyeballs;
    Unread<10> runtime{};
};

struct MeshRecord {
    std::int32_t slot = 0;
    Offset model = 0;
    std::int32_t vertex_count = 0;
    std::uint32_t first_vertex = 0;  ///< Within its sub-model.
    Table flexes;
    std::int32_t is_eye = 0;
    std::int32_t eyeball = 0;
    std::int32_t number = 0;
    Unread<4> centre_and_runtime{};
    std::array<std::int32_t, 8> lod_vertex_counts{};
    Unread<8> unused{};
};

struct FlexRecord {
    std::int32_t name = 0;
    /// The flex's value at which it sets in, is full, begins to leave and is gone.
    Vec4 ramp{0, 1, 10, 11};
    Table vertices;
    std::int32_t other_side = 0;  ///< The name of the flex for the other half of the face, or 0.
    std::uint8_t has_wrinkles = 0;
    std::array<std::uint8_t, 27> unused{};
};

/// Followed by two more bytes where its flex has wrinkles.
struct FlexVertex {
    std::uint16_t vertex = 0;
    std::uint8_t speed = 0;
    std::uint8_t side = 0;
    std::array<std::uint16_t, 3> position{};
    std::array<std::uint16_t, 3> normal{};
};

struct VvdHeader {
    std::array<char, 4> magic{'I', 'D', 'S', 'V'};
    std::int32_t version = 4;
    std::uint32_t checksum = 0;
    std::int32_t lod_count = 1;
    std::array<std::uint32_t, 8> vertex_counts{};
    Table fixups;
    std::uint32_t vertices = sizeof(VvdHeader);
    std::uint32_t tangents = 0;
};

/// A run of stored vertices, which the levels of detail up to `lod` use.
struct Fixup {
    std::int32_t lod;
    std::int32_t first;
    std::int32_t count;
};

struct Vertex {
    std::array<float, 3> weights{1, 0, 0};
    std::array<std::uint8_t, 3> bones{};
    std::uint8_t bone_count = 1;
    Vec3 position{0};
    Vec3 normal{0, 0, 1};
    Vec2 uv{0};
};

#pragma pack(push, 1)

struct VtxHeader {
    std::int32_t version = 7;
    std::int32_t cached_vertices = 24;
    std::uint16_t bones_a_strip = 53;
    std::uint16_t bones_a_triangle = 9;
    std::int32_t bones_a_vertex = 3;
    std::uint32_t checksum = 0;
    std::int32_t lod_count = 1;
    Offset material_replacements = 0;
    Table body_parts;
};

struct VtxLod {
    Table meshes;
    float switch_distance = 0;
};

constexpr std::uint8_t vtx_eye_mesh = 0x2;

struct VtxMesh {
    Table groups;
    std::uint8_t flags = 0;
};

/// Some compilers of version 49 put eight more bytes after it.
struct StripGroup {
    Table vertices;
    Table indices;
    Table strips;
    std::uint8_t flags = 0;
};

/// Bits of `StripGroup::flags`.
namespace group_flag {
constexpr std::uint8_t flexed = 0x1 | 0x4;
constexpr std::uint8_t skinned_by_hardware = 0x2;
}  // namespace group_flag

/// Its first two tables count in indices and vertices of its group.
struct Strip {
    Table indices;
    Table vertices;
    std::int16_t most_weights = 0;
    std::uint8_t is_list = 1;
    Table bones;
};

struct BoneSlot {
    std::int32_t slot = 0;
    std::int32_t bone = 0;
};

struct StripVertex {
    std::array<std::uint8_t, 4> weight_order{};
    std::uint16_t vertex = 0;  ///< Within its mesh.
    std::array<std::uint8_t, 3> strip_bones{};
};

#pragma pack(pop)

static_assert(sizeof(Header) == 408 && sizeof(BoneRecord) == 216 && sizeof(AnimationRecord) == 100 &&
              sizeof(SequenceRecord) == 212 && sizeof(SubModelRecord) == 148 && sizeof(MeshRecord) == 116 &&
              sizeof(FlexRecord) == 60 && sizeof(FlexVertex) == 16 && sizeof(VvdHeader) == 64 && sizeof(Vertex) == 48 &&
              sizeof(VtxHeader) == 36 && sizeof(VtxMesh) == 9 && sizeof(StripGroup) == 25 && sizeof(Strip) == 27 &&
              sizeof(StripVertex) == 9);

}  // namespace dh::source::studio
