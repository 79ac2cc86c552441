#include "platforms/source/formats/studio/weights.hpp"

#include <algorithm>
#include <utility>

namespace dh::source::studio {

BoneWeights heaviest_bones(std::span<BoneShare> shares, std::int32_t otherwise) {
    // A share below this is given to the others.
    constexpr float least_weight = 1e-4F;
    constexpr std::uint8_t most_bones = 3;
    for (auto& share : shares) {
        const float weight = std::exchange(share.weight, 0.0F);
        if (weight > 0) std::ranges::find(shares, share.bone, &BoneShare::bone)->weight += std::min(weight, 1e9F);
    }
    BoneWeights kept;
    float sum = 0;
    for (; kept.count < most_bones; ++kept.count) {
        const auto heaviest = std::ranges::max_element(shares, {}, &BoneShare::weight);
        if (heaviest == shares.end() || heaviest->weight <= (kept.count == 0 ? 0 : least_weight)) break;
        kept.bones[kept.count] = heaviest->bone;
        sum += kept.weights[kept.count] = std::exchange(heaviest->weight, 0.0F);
    }
    if (kept.count == 0) return {{otherwise}, {1}, 1};
    for (auto& weight : kept.weights) weight /= sum;
    return kept;
}

}  // namespace dh::source::studio
