#pragma once

#include <array>
#include <cstdint>

namespace dh::source::vtf {

/// Bits of `Header::flags`.
namespace flag {
constexpr std::uint32_t point_sampled = 0x1;
constexpr std::uint32_t clamp_s = 0x4;
constexpr std::uint32_t clamp_t = 0x8;
constexpr std::uint32_t normal_map = 0x80;
constexpr std::uint32_t one_bit_alpha = 0x1000;
constexpr std::uint32_t eight_bit_alpha = 0x2000;
constexpr std::uint32_t cubemap = 0x4000;
constexpr std::uint32_t self_shadowed_bump = 0x8000000;
}  // namespace flag

#pragma pack(push, 1)

/// What every version starts with. A depth follows from 7.2, and a list of resources from 7.3.
struct Header {
    std::array<char, 4> magic{'V', 'T', 'F', '\0'};
    std::uint32_t major_version = 7;
    std::uint32_t minor_version = 1;
    std::uint32_t header_size = 64;
    std::uint16_t width = 0;
    std::uint16_t height = 0;
    std::uint32_t flags = 0;
    std::uint16_t frame_count = 1;
    std::uint16_t first_frame = 0;
    std::uint32_t padding = 0;
    std::array<float, 3> reflectivity{};
    std::uint32_t more_padding = 0;
    float bump_scale = 1;
    std::int32_t format = 0;
    std::uint8_t mip_count = 1;
    std::int32_t thumbnail_format = -1;
    std::uint8_t thumbnail_width = 0;
    std::uint8_t thumbnail_height = 0;
};

#pragma pack(pop)

static_assert(sizeof(Header) == 63);

}  // namespace dh::source::vtf
