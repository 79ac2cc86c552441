#include "platforms/source/formats/bsp_ambient.hpp"

#include "platforms/source/formats/bsp_lighting.hpp"

namespace dh::source::bsp {

namespace {

using StoredCube = std::array<Luxel, 6>;

struct StoredSample {
    StoredCube cube;
    /// Within its leaf's box.
    std::array<std::uint8_t, 4> place;
};

struct SampleRange {
    std::uint16_t count;
    std::uint16_t first;
};

AmbientSample sample_of(const StoredCube& cube, const Leaf& leaf, Vec3 place) {
    AmbientSample sample{glm::mix(leaf.box().lower, leaf.box().upper, place)};
    // Unlike a lightmap's, these bytes are not parts of 255.
    for (std::size_t side = 0; side < cube.size(); ++side) sample.light[side] = light_of(cube[side]) * 255.0F;
    return sample;
}

std::vector<LeafAmbient> one_for_each_leaf(const Tree& tree, Bytes lump, std::size_t offset, std::size_t stride) {
    std::vector<LeafAmbient> ambient(tree.leaves.size());
    ByteReader reader{lump, "The ambient light"};
    for (std::size_t index = 0; index < ambient.size(); ++index) {
        const auto cube = reader.seek(offset + index * stride).read<StoredCube>();
        if (tree.leaves[index].is_open()) ambient[index].samples = {sample_of(cube, tree.leaves[index], Vec3{0.5F})};
    }
    return ambient;
}

}  // namespace

std::vector<LeafAmbient> read_ambient(const File& map, const Tree& tree, bool is_hdr) {
    if (map.version_of(Lump::leaves) == 0) return one_for_each_leaf(tree, map.read(Lump::leaves), 30, 56);
    // A map without HDR light has stand-ins in the HDR lumps.
    is_hdr = is_hdr && map.size_of(Lump::ambient_samples_hdr) > 0;
    const auto sample_lump = is_hdr ? Lump::ambient_samples_hdr : Lump::ambient_samples;
    if (map.size_of(sample_lump) == 0) return {};
    const auto ranges = map.records<SampleRange>(is_hdr ? Lump::ambient_ranges_hdr : Lump::ambient_ranges);
    if (ranges.empty()) return one_for_each_leaf(tree, map.read(sample_lump), 0, sizeof(StoredCube));

    const auto samples = map.records<StoredSample>(sample_lump);
    std::vector<LeafAmbient> ambient(tree.leaves.size());
    std::size_t taken = 0;
    for (std::size_t index = 0; index < std::min(ambient.size(), ranges.size()); ++index) {
        const auto [count, first] = ranges[index];
        if (count == 0 && first != index && first < ambient.size()) ambient[index].lender = first;
        if (count == 0) continue;
        taken += count;
        if (taken > samples.size())
            throw Error{Code::file_damaged, "The leaves list more ambient light than there is."};
        for (const auto& [cube, place] : checked_range(samples, first, count, "ambient sample"))
            ambient[index].samples.push_back(
                sample_of(cube, tree.leaves[index], Vec3{place[0], place[1], place[2]} / 255.0F));
    }
    return ambient;
}

}  // namespace dh::source::bsp
