#include <algorithm>
#include <ranges>

#include "platforms/source/compile/native/stages.hpp"

namespace dh::source::compile {

namespace {

constexpr auto unplaced = UINT32_MAX;

bool fits(const SubModel& model) {
    std::size_t vertices = 0;
    std::size_t corners = 0;
    for (const auto& mesh : model.meshes) {
        vertices += mesh.vertices.size();
        corners += std::ranges::max(mesh.triangles, {}, [](const auto& list) { return list.size(); }).size();
        if (!mesh.flexes.empty() && mesh.vertices.size() > limit::flexed_vertices_a_mesh) return false;
    }
    return vertices <= limit::vertices_a_sub_model && corners <= 3 * limit::triangles_a_sub_model;
}

/// Deals a sub-model's triangles out to as few as will hold them.
class Splitter {
public:
    explicit Splitter(const SubModel& whole) : whole_(whole) { start_piece(); }

    std::vector<SubModel> split() && {
        for (const auto& mesh : whole_.meshes) deal(mesh);
        return std::move(pieces_);
    }

private:
    void start_piece() {
        pieces_.push_back({whole_.name, {}, whole_.eyeballs});
        vertices_ = triangles_ = 0;
    }

    void start_mesh(const Mesh& mesh) {
        pieces_.back().meshes.push_back({.material = mesh.material,
                                         .triangles = std::vector<std::vector<std::uint32_t>>(mesh.triangles.size()),
                                         .eyeball = mesh.eyeball});
        places_.assign(mesh.vertices.size(), unplaced);
    }

    void finish_mesh(const Mesh& mesh) {
        auto& meshes = pieces_.back().meshes;
        for (const auto& flex : mesh.flexes) {
            Flex part{flex.name, flex.other_side, flex.ramp, flex.split, flex.lag_below};
            for (const auto& delta : flex.deltas) {
                if (places_[delta.vertex] != unplaced) part.deltas.emplace_back(delta).vertex = places_[delta.vertex];
            }
            std::ranges::sort(part.deltas, {}, &FlexDelta::vertex);
            if (!part.deltas.empty()) meshes.back().flexes.push_back(std::move(part));
        }
        if (meshes.back().vertices.empty()) meshes.pop_back();
    }

    void deal(const Mesh& mesh) {
        const auto most = mesh.flexes.empty() ? limit::vertices_a_sub_model : limit::flexed_vertices_a_mesh;
        start_mesh(mesh);
        for (std::size_t lod = 0; lod < mesh.triangles.size(); ++lod) {
            for (auto rest = std::span{mesh.triangles[lod]}; !rest.empty(); rest = rest.subspan(3), ++triangles_) {
                const bool is_piece_full =
                    vertices_ + 3 > limit::vertices_a_sub_model || triangles_ == limit::triangles_a_sub_model;
                if (is_piece_full || pieces_.back().meshes.back().vertices.size() + 3 > most) {
                    finish_mesh(mesh);
                    if (is_piece_full) start_piece();
                    start_mesh(mesh);
                }
                for (const auto corner : rest.first(3)) add_corner(mesh, lod, corner);
            }
        }
        finish_mesh(mesh);
    }

    void add_corner(const Mesh& mesh, std::size_t lod, std::uint32_t corner) {
        auto& part = pieces_.back().meshes.back();
        if (places_[corner] == unplaced) {
            places_[corner] = static_cast<std::uint32_t>(part.vertices.size());
            part.vertices.push_back(mesh.vertices[corner]);
            ++vertices_;
        }
        part.triangles[lod].push_back(places_[corner]);
    }

    const SubModel& whole_;
    std::vector<SubModel> pieces_;
    std::vector<std::uint32_t> places_;
    std::size_t vertices_ = 0;
    std::size_t triangles_ = 0;
};

}  // namespace

void split_to_limits(std::vector<BodyPart>& parts) {
    // After the model's own, so that those keep their numbers.
    std::vector<BodyPart> added;
    for (auto& part : parts) {
        const auto first = added.size();
        for (std::size_t choice = 0; choice < part.choices.size(); ++choice) {
            if (fits(part.choices[choice])) continue;
            auto pieces = Splitter{part.choices[choice]}.split();
            part.choices[choice] = std::move(pieces.front());
            for (std::size_t piece = 1; piece < pieces.size(); ++piece) {
                if (first + piece > added.size())
                    added.push_back({part.name + '_' + std::to_string(piece + 1),
                                     std::vector<SubModel>(part.choices.size()), part.base});
                added[first + piece - 1].choices[choice] = std::move(pieces[piece]);
            }
        }
    }
    parts.append_range(std::views::as_rvalue(added));
}

}  // namespace dh::source::compile
