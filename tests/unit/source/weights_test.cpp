#include "platforms/source/formats/studio/weights.hpp"

#include <limits>
#include <vector>

#include "tests/support/checks.hpp"

namespace dh::source::studio {
namespace {

BoneWeights kept_of(std::vector<BoneShare> shares) {
    return heaviest_bones(shares, 9);
}

TEST_CASE("a vertex keeps its three heaviest bones, each once") {
    const auto kept = kept_of({{4, 2}, {1, 1}, {7, 1.5F}, {2, 2}, {7, 2.5F}});
    CHECK(kept.count == 3);
    CHECK(kept.bones == std::array{7, 4, 2});
    CHECK(kept.weights == std::array{0.5F, 0.25F, 0.25F});
}

TEST_CASE("weights that are tiny, negative or no number count for nothing") {
    const auto kept = kept_of({{1, -1}, {2, 0.5F}, {3, 1e-5F}, {4, std::numeric_limits<float>::quiet_NaN()}});
    CHECK((kept.count == 1 && kept.bones[0] == 2 && kept.weights[0] == 1));
    const auto none = kept_of({{1, 0}});
    CHECK((none.count == 1 && none.bones[0] == 9 && none.weights[0] == 1));
}

}  // namespace
}  // namespace dh::source::studio
