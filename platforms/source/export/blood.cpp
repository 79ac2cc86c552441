#include "platforms/source/export/blood.hpp"

#include <boost/pending/disjoint_sets.hpp>
#include <meshoptimizer.h>

#include <algorithm>
#include <ranges>

#include "core/base/parallel.hpp"
#include "platforms/source/export/splats.hpp"

namespace dh::source::playermodel {

namespace {

using protocol::Blood;

constexpr int most_decimations = 16;

/// With its seams closed, and without flexes.
compile::Mesh seamless(compile::Mesh mesh) {
    const auto firsts = first_in_place(mesh.vertices);
    for (auto& corner : mesh.triangles.front()) corner = firsts[corner];
    mesh.flexes.clear();
    return mesh;
}

/// The longest side of the bounds of any of its connected pieces.
float largest_island(const compile::Mesh& mesh) {
    const auto& corners = mesh.triangles.front();
    boost::disjoint_sets_with_storage<> islands{mesh.vertices.size()};
    for (std::size_t corner = 0; corner < corners.size(); ++corner)
        islands.union_set(corners[corner], corners[corner - corner % 3]);
    std::vector<Box> bounds(mesh.vertices.size());
    float largest = 0;
    for (std::size_t vertex = 0; vertex < bounds.size(); ++vertex) {
        auto& box = bounds[islands.find_set(vertex)];
        box.add({mesh.vertices[vertex].position, mesh.vertices[vertex].position});
        largest = std::max({largest, box.size().x, box.size().y, box.size().z});
    }
    return largest;
}

/// A sliver would stretch a splat's texture.
void drop_slivers(compile::Mesh& mesh) {
    std::vector<std::uint32_t> kept;
    for (auto rest = std::span{mesh.triangles.front()}; !rest.empty(); rest = rest.subspan(3)) {
        const auto [a, b, c] = std::array{mesh.vertices[rest[0]].position, mesh.vertices[rest[1]].position,
                                          mesh.vertices[rest[2]].position};
        const float longest = std::max({glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)});
        if (glm::length(triangle_normal(a, b, c)) > longest * longest / 50)
            kept.insert(kept.end(), rest.begin(), rest.begin() + 3);
    }
    mesh = subset(mesh, std::move(kept));
}

/// Onto its own vertices. It keeps its border, unless like hair it is little else.
void decimate(compile::Mesh& mesh, double share) {
    auto& corners = mesh.triangles.front();
    if (corners.empty()) return;
    std::vector<Vec3> places;
    places.reserve(mesh.vertices.size());
    for (const auto& vertex : mesh.vertices) places.push_back(vertex.position);
    // Most shots land on the front. Drawn larger, it keeps more of its shape.
    const auto bounds = Box::around(places);
    for (auto& place : places)
        place = (place - bounds.centre()) * (1.5F - 0.5F * (place.y - bounds.lower.y) / (bounds.size().y + 1e-3F));
    const auto wanted = static_cast<std::size_t>(static_cast<double>(corners.size()) * share) / 3 * 3;
    corners.resize(meshopt_simplify(corners.data(), corners.data(), corners.size(), &places[0].x, places.size(),
                                    sizeof(Vec3), wanted, 0.05F, meshopt_SimplifyLockBorder, nullptr));
    if (corners.size() > wanted + wanted / 8) {
        const auto finer = corners;
        corners.resize(meshopt_simplifySloppy(corners.data(), finer.data(), finer.size(), &places[0].x, places.size(),
                                              sizeof(Vec3), wanted, 1, nullptr));
    }
    mesh = subset(mesh, corners);
}

class BloodPlanner {
public:
    BloodPlanner(std::vector<Piece>& pieces, Context& context) : pieces_(pieces), context_(context) {}

    BloodReport plan() && {
        report_.worst_before = measure().worst;
        choose();
        const auto splats = measure(budget_);
        report_.worst = splats.worst;
        if (splats.worst > budget_) {
            add_proxies(splats);
            decimate_proxies();
        }
        for (auto& entry : report_.meshes) {
            if (entry.choice == Blood::proxy && entry.replaced_triangles == 0)
                entry = {entry.path, Blood::on, "its splats need no proxy"};
        }
        if (report_.worst > budget_)
            context_.progress.warnings().add(
                "bloodOverBudget", context_.avatar.name,
                "The worst splat of blood has {} indices, over the budget of {}. Set fewer meshes to on.",
                report_.worst, budget_);
        std::erase_if(pieces_, [](const Piece& piece) { return piece.triangles().empty(); });
        return std::move(report_);
    }

private:
    [[nodiscard]] Splats measure(std::size_t budget = SIZE_MAX) const {
        throw_if_canceled(context_.progress.stop());
        std::vector<const compile::Mesh*> meshes;
        for (const auto& piece : pieces_) {
            if (piece.blood != Piece::Blood::refused) meshes.push_back(&piece.shape);
        }
        return measure_splats(meshes, budget);
    }

    void choose() {
        const auto& avatar = context_.avatar;
        // A longer name is more particular.
        std::vector<std::pair<std::string, Blood>> choices{std::from_range, context_.settings.blood};
        std::ranges::stable_sort(choices, {}, [](const auto& entry) { return entry.first.size(); });
        for (const auto& [name, choice] : choices) {
            for (const auto mesh : context_.meshes_named(name, "blood")) named_[mesh] = choice;
        }
        float height = 0;
        std::vector<compile::Mesh> wholes(avatar.meshes.size(), {.triangles = {{}}});
        for (const auto& piece : pieces_) {
            append(wholes[piece.mesh], piece.shape);
            for (const auto& vertex : piece.shape.vertices) height = std::max(height, vertex.position.z);
        }
        report_.meshes.resize(wholes.size());
        parallel_for(wholes.size(), [&](std::size_t mesh) {
            const bool is_tiny =
                largest_island(seamless(std::move(wholes[mesh]))) <= context_.settings.blood_tiny_mesh * height;
            const auto path = avatar.path_of(avatar.meshes[mesh].node);
            using Entry = BloodReport::Mesh;
            report_.meshes[mesh] = named_.contains(mesh) ? Entry{path, named_.at(mesh), "the settings say so"}
                                   : is_tiny             ? Entry{path, Blood::off, "its pieces are tiny"}
                                                         : Entry{path, Blood::on, "its splats are within the budget"};
        });
        for (auto& piece : pieces_) {
            const auto& material = avatar.materials[piece.shape.material];
            if (report_.meshes[piece.mesh].choice == Blood::off || material.alpha != avatar::AlphaMode::opaque ||
                material.is_glass)
                piece.blood = Piece::Blood::refused;
        }
        for (std::size_t mesh = 0; mesh < report_.meshes.size(); ++mesh) {
            const auto bleeds = [&](const Piece& piece) {
                return piece.mesh == mesh && piece.blood == Piece::Blood::taken;
            };
            if (auto& entry = report_.meshes[mesh]; entry.choice != Blood::off && std::ranges::none_of(pieces_, bleeds))
                entry = {entry.path, Blood::off, "it is see-through"};
        }
    }

    void add_proxies(const Splats& splats) {
        std::vector<Piece> added;
        std::map<std::size_t, Piece> proxies;
        auto marks = splats.is_over.begin();
        for (auto& piece : pieces_) {
            if (piece.blood == Piece::Blood::refused) continue;
            std::array<std::vector<std::uint32_t>, 2> by_mark;
            for (std::size_t corner = 0; corner < piece.triangles().size(); ++corner)
                by_mark[(*marks)[corner / 3]].push_back(piece.triangles()[corner]);
            ++marks;
            if (by_mark[1].empty() || (named_.contains(piece.mesh) && named_.at(piece.mesh) == Blood::on)) continue;
            auto& entry = report_.meshes[piece.mesh];
            entry = {entry.path, Blood::proxy, "it is in splats over the budget",
                     entry.replaced_triangles + by_mark[1].size() / 3};
            added.push_back(
                {piece.mesh, subset(piece.shape, std::move(by_mark[1])), Piece::Blood::refused, piece.group});
            piece.shape = subset(piece.shape, std::move(by_mark[0]));
            append(proxies.try_emplace(piece.mesh, Piece{piece.mesh, {}, Piece::Blood::proxy, piece.group})
                       .first->second.shape,
                   added.back().shape);
        }
        pieces_.append_range(std::views::as_rvalue(added));
        first_proxy_ = pieces_.size();
        for (auto& [mesh, proxy] : proxies)
            pieces_.push_back({mesh, seamless(std::move(proxy.shape)), proxy.blood, proxy.group});
    }

    void decimate_proxies() {
        const auto proxies = std::span{pieces_}.subspan(first_proxy_);
        const auto own_budget = static_cast<std::size_t>(context_.settings.blood_proxy_splat);
        const auto share_for = [](std::size_t worst, std::size_t budget) {
            return 0.85 * static_cast<double>(budget) / static_cast<double>(worst);
        };
        for (int round = 0; round < most_decimations && report_.worst > budget_ && !proxies.empty(); ++round) {
            parallel_for(proxies.size(), [&](std::size_t index) {
                auto& shape = proxies[index].shape;
                decimate(shape, share_for(report_.worst, budget_));
                for (std::size_t worst = 0;
                     own_budget < budget_ &&
                     (worst = measure_splats(std::array<const compile::Mesh*, 1>{&shape}).worst) > own_budget;)
                    decimate(shape, share_for(worst, own_budget));
            });
            report_.worst = measure().worst;
        }
        for (auto& proxy : proxies) {
            drop_slivers(proxy.shape);
            report_.meshes[proxy.mesh].proxy_triangles = proxy.triangles().size() / 3;
        }
    }

    std::vector<Piece>& pieces_;
    Context& context_;
    std::size_t budget_ = context_.settings.blood_splat_budget;
    std::map<std::size_t, Blood> named_;
    std::size_t first_proxy_ = 0;
    BloodReport report_;
};

}  // namespace

BloodReport prepare_for_blood(std::vector<Piece>& pieces, Context& context) {
    return BloodPlanner{pieces, context}.plan();
}

}  // namespace dh::source::playermodel
