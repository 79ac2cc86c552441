#pragma once

#include "core/base/json_fwd.hpp"
#include "platforms/digitalheaven/pallet_set.hpp"

namespace dh::digitalheaven {

/// The hulls of a map's colliders, each set once. It borrows them.
class HullSets {
public:
    [[nodiscard]] std::size_t index_of(const scene::Hulls& hulls);
    /// A JSON array with a hull on each line. A map has a million of these numbers, too many for a tree of values.
    [[nodiscard]] std::string text() const;

private:
    std::map<scene::Hulls, std::size_t> indices_;
    std::vector<scene::Hulls> sets_;
};

/// Appends all of a node's components but its renderer.
void add_components(Json& components, const scene::Node& node, const scene::Scene& scene, HullSets& hulls,
                    PalletSet& pallets);

}  // namespace dh::digitalheaven
