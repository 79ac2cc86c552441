#pragma once

#include "platforms/source/formats/studio/records.hpp"

/// The structures of a `.mdl` that move its bones and its face while the game runs.
namespace dh::source::studio {

namespace bone_flag {
constexpr std::uint32_t procedural = 0x4;
constexpr std::uint32_t used_by_hitbox = 0x100;
constexpr std::uint32_t used_by_attachment = 0x200;
constexpr std::uint32_t used_by_first_lod = 0x400;
constexpr std::uint32_t used_by_merge = 0x40000;
}  // namespace bone_flag

namespace procedure {
constexpr std::int32_t helper = 2;
constexpr std::int32_t jiggle = 5;
}  // namespace procedure

namespace jiggle_flag {
constexpr std::uint32_t flexible = 0x1;
constexpr std::uint32_t rigid = 0x2;
constexpr std::uint32_t yaw_limit = 0x4;
constexpr std::uint32_t pitch_limit = 0x8;
constexpr std::uint32_t angle_limit = 0x10;
constexpr std::uint32_t keeps_length = 0x20;
constexpr std::uint32_t base_spring = 0x40;
}  // namespace jiggle_flag

struct JiggleRecord {
    std::uint32_t flags = 0;
    /// The tip's length, mass, springs and limits; from the 18th on, the base's.
    std::array<float, 34> values{10, 0, 100, 0, 100, 0, 100,  0,   0, 0,    0,   0, 0,    0,
                                 0,  0, 0,   0, 100, 0, -100, 100, 0, -100, 100, 0, -100, 100};
};

struct HelperRecord {
    std::int32_t control = 0;
    Table triggers;
};

struct HelperTrigger {
    float sharpness = 0;  ///< One over the angle, in radians, within which it counts.
    Vec4 trigger{0};
    Vec3 position{0};
    Vec4 rotation{0};
};

struct AttachmentRecord {
    Offset name = 0;
    std::uint32_t flags = 0;
    std::int32_t bone = 0;
    std::array<Vec4, 3> rows{};
    Unread<8> unused{};
};

struct NamedTable {
    Offset name = 0;
    Table items;
};

struct HitboxRecord {
    std::int32_t bone = 0;
    std::int32_t group = 0;
    std::array<Vec3, 2> bounds{};
    Offset name = 0;
    Unread<8> unused{};
};

struct IkChainRecord {
    Offset name = 0;
    std::int32_t type = 0;
    Table links;
};

struct IkLink {
    std::int32_t bone = 0;
    Vec3 knee{0};
    Unread<3> unused{};
};

struct IkLockRecord {
    std::int32_t chain = 0;
    Vec2 weights{0};  ///< Of its position, and of its rotation.
    Unread<5> unused{};
};

struct IkRuleRecord {
    std::int32_t number = 0;
    std::int32_t type = 0;
    std::int32_t chain = 0;
    std::int32_t bone = 0;
    std::int32_t slot = 0;
    Unread<6> shape_and_position{};
    Vec4 rotation{0};
    Unread<4> errors{};
    /// The share of the animation at which it sets in, is full, begins to leave and is gone.
    Vec4 range{0};
    Unread<15> contact{};
};

constexpr std::int32_t event_by_name = 1 << 10;

struct EventRecord {
    float cycle = 0;
    std::int32_t number = 0;
    std::int32_t type = 0;
    std::array<char, 64> options{};
    Offset name = 0;
};

struct ControllerRecord {
    Offset type = 0;
    Offset name = 0;
    std::int32_t runtime = -1;
    Vec2 range{0};
};

struct SliderRecord {
    Offset name = 0;
    std::array<Offset, 3> controllers{};
    std::uint8_t remapping = 0;
    std::uint8_t is_stereo = 0;
    std::array<std::uint8_t, 2> unused{};
};

struct FlexRuleRecord {
    std::int32_t flex = 0;
    Table operations;
};

struct FlexOperation {
    enum class Kind : std::int32_t {
        none,
        constant,
        controller,
        flex,
        add,
        subtract,
        multiply,
        divide,
        negate,
        most = 13,
        least
    };

    Kind kind = Kind::none;
    std::int32_t operand = 0;  ///< A constant's bits, or what to fetch.
};

struct MouthRecord {
    std::int32_t bone = 0;
    Vec3 forward{0};
    std::int32_t flex = 0;
};

struct EyeballRecord {
    Offset name = 0;
    std::int32_t bone = 0;
    Vec3 origin{0};
    float z_offset = 0;
    float radius = 0;
    Vec3 up{0};
    Vec3 forward{0};
    Unread<2> texture{};
    float iris_scale = 0;
    Unread<1> unused{};
    /// These three are of the upper lid, and of the lower.
    std::array<std::array<std::int32_t, 3>, 2> lid_flexes{};
    std::array<Vec3, 2> lid_targets{};
    std::array<std::int32_t, 2> lids{};
    Unread<12> padding{};
};

static_assert(sizeof(JiggleRecord) == 140 && sizeof(HelperTrigger) == 48 && sizeof(AttachmentRecord) == 92 &&
              sizeof(HitboxRecord) == 68 && sizeof(IkLink) == 28 && sizeof(IkLockRecord) == 32 &&
              sizeof(IkRuleRecord) == 152 && sizeof(EventRecord) == 80 && sizeof(SliderRecord) == 20 &&
              sizeof(EyeballRecord) == 172);

}  // namespace dh::source::studio
