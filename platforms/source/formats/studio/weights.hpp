#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace dh::source::studio {

struct BoneShare {
    std::int32_t bone = 0;
    float weight = 0;
};

/// What a model's vertex can follow: three bones at most, each once, the heaviest first. The weights add up to 1.
struct BoneWeights {
    std::array<std::int32_t, 3> bones{};
    std::array<float, 3> weights{};
    std::uint8_t count = 0;
};

/// It uses `shares` up. Of equal ones the earlier comes first, and where none weighs anything `otherwise` has it all.
[[nodiscard]] BoneWeights heaviest_bones(std::span<BoneShare> shares, std::int32_t otherwise);

}  // namespace dh::source::studio
