#include <algorithm>
#include <ranges>

#include "platforms/source/compile/limits.hpp"
#include "platforms/source/export/materials.hpp"

namespace dh::source::playermodel {

namespace {

using avatar::Material;

/// Pieces that will have one material.
struct Bin {
    Piece::Blood blood = Piece::Blood::taken;
    /// For each of the avatar's materials among them.
    std::vector<std::pair<const Material*, std::vector<Piece*>>> members;
    /// What would be lost by shrinking its textures.
    float textured_area = 0;

    /// What an atlas cannot vary from cell to cell.
    [[nodiscard]] auto kind() const {
        const auto& first = *members.front().first;
        return std::tuple{blood, first.alpha, first.shading == avatar::Shading::unlit, first.is_two_sided};
    }
};

bool look_alike(const Material& one, const Material& other) {
    const auto key = [](const Material& m) {
        return std::tie(m.color.name, m.color.wrap, m.color.is_point_sampled, m.normal.name, m.roughness_map.name,
                        m.tint, m.roughness, m.alpha, m.cutoff, m.shading, m.is_two_sided);
    };
    return key(one) == key(other);
}

float area_of(const Piece& piece) {
    float area = 0;
    for (auto rest = std::span{piece.triangles()}; !rest.empty(); rest = rest.subspan(3)) {
        const auto at = [&](int corner) { return piece.shape.vertices[rest[corner]].position; };
        area += glm::length(triangle_normal(at(0), at(1), at(2))) / 2;
    }
    return area;
}

std::vector<Bin> bins_of(std::span<Piece> pieces, std::span<const Material> materials) {
    static const Material proxy{"blood_proxy"};
    std::vector<Bin> bins;
    for (auto& piece : pieces) {
        const auto& material = piece.blood == Piece::Blood::proxy ? proxy : materials[piece.shape.material];
        auto bin = std::ranges::find_if(bins, [&](const Bin& one) {
            return one.blood == piece.blood && look_alike(*one.members[0].first, material);
        });
        if (bin == bins.end()) bin = bins.insert(bin, {piece.blood, {{&material, {}}}});
        bin->members[0].second.push_back(&piece);
        bin->textured_area += area_of(piece) * (material.color ? 1 : 1e-3F);
    }
    return bins;
}

/// The two of a kind that lose least by it. There are fewer kinds than the engine's limit, so there always are two.
void merge_two(std::vector<Bin>& bins) {
    std::ranges::stable_sort(bins, {}, [](const Bin& bin) { return std::pair{bin.kind(), bin.textured_area}; });
    std::pair best{std::numeric_limits<float>::infinity(), bins.begin()};
    for (auto bin = bins.begin(); bin + 1 != bins.end(); ++bin) {
        const float cost = (bin[0].textured_area + bin[1].textured_area) *
                           static_cast<float>(bin[0].members.size() + bin[1].members.size());
        if (bin[0].kind() == bin[1].kind() && cost <= best.first) best = {cost, bin};
    }
    const auto kept = best.second;
    kept->members.append_range(std::views::as_rvalue(kept[1].members));
    kept->textured_area += kept[1].textured_area;
    bins.erase(kept + 1);
}

Material material_of(const Bin& bin, std::size_t number, Warnings& warnings) {
    std::vector<Atlas::Cell> cells;
    for (const auto& [material, pieces] : bin.members) {
        auto& used = cells.emplace_back(Atlas::Cell{*material}).used;
        for (const auto* piece : pieces) {
            for (const auto& vertex : piece->shape.vertices) used.add({{vertex.uv, 0}, {vertex.uv, 0}});
        }
    }
    // The engine cannot mirror a texture, but an atlas can hold it mirrored.
    const bool is_mirrored =
        cells[0].material.color.wrap == image::Wrap::mirror && !Box{Vec3{0}, Vec3{1}}.grown(0.01F).holds(cells[0].used);
    if (cells.size() == 1 && !is_mirrored) return cells[0].material;
    const Atlas atlas{std::move(cells)};
    for (std::size_t cell = 0; cell < bin.members.size(); ++cell) {
        for (auto* piece : bin.members[cell].second) {
            for (auto& vertex : piece->shape.vertices) vertex.uv = atlas.place(cell, vertex.uv);
        }
    }
    return atlas.material(fmt::format("atlas{}", number), warnings);
}

}  // namespace

std::vector<Look> choose_looks(std::span<Piece> pieces, Context& context) {
    std::ranges::stable_sort(pieces, {}, &Piece::group);
    auto materials = context.avatar.materials;
    for (auto& material : materials) material = with_glow_painted(std::move(material), context.progress.warnings());
    auto bins = bins_of(pieces, materials);
    const auto wanted = bins.size();
    while (bins.size() > compile::limit::materials) merge_two(bins);
    const auto atlases = std::ranges::count_if(bins, [](const Bin& bin) { return bin.members.size() > 1; });
    if (atlases > 0)
        context.adjusted("{} of {} materials were packed into {} atlases to stay within {}.",
                         wanted - bins.size() + atlases, wanted, atlases, compile::limit::materials);
    std::ranges::sort(bins, {}, [](const Bin& bin) {
        return std::ranges::min(bin.members, {}, [](const auto& member) { return member.second[0]; }).second[0];
    });
    std::vector<Look> looks;
    for (const auto& bin : bins) {
        for (const auto& member : bin.members) {
            for (auto* piece : member.second) piece->shape.material = static_cast<std::int32_t>(looks.size());
        }
        looks.push_back({material_of(bin, looks.size(), context.progress.warnings()), bin.blood});
    }
    return looks;
}

}  // namespace dh::source::playermodel
