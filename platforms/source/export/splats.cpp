#include "platforms/source/export/splats.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "core/base/parallel.hpp"

namespace dh::source::playermodel {

namespace {

constexpr float splat_side = 16;
constexpr std::size_t shot_directions = 24;

/// A count for each place of the square.
class Tally {
public:
    explicit Tally(int side) : side_(side + 2), cells_(static_cast<std::size_t>(side_) * side_) {}

    /// To every place from `first` up to `end`, once `accumulate` has run.
    void add(glm::ivec2 first, glm::ivec2 end, int amount) {
        if (first.x >= end.x || first.y >= end.y) return;
        at(first) += amount;
        at({end.x, first.y}) -= amount;
        at({first.x, end.y}) -= amount;
        at(end) += amount;
    }

    /// Each becomes the sum of itself and all before it in both axes.
    void accumulate() {
        for (int y = 0; y + 1 < side_; ++y) {
            for (int x = 0; x + 1 < side_; ++x) at({x, y}) += at({x - 1, y}) + at({x, y - 1}) - at({x - 1, y - 1});
        }
    }

    [[nodiscard]] int sum(glm::ivec2 first, glm::ivec2 end) {
        return at(end - 1) - at({first.x - 1, end.y - 1}) - at({end.x - 1, first.y - 1}) + at(first - 1);
    }

    [[nodiscard]] std::span<int> cells() { return cells_; }

private:
    int& at(glm::ivec2 place) { return cells_[static_cast<std::size_t>(place.y + 1) * side_ + place.x + 1]; }

    int side_;
    std::vector<int> cells_;
};

/// The meshes as one shot sees them, in steps of the sweep. The square at a place covers the steps up to it.
class View {
public:
    View(std::size_t number, const Box& bounds)
        : turn_(glm::mat3_cast(Quat{glm::radians(Vec3{90.0F + 35.0F * (static_cast<float>(number % 3) - 1), 0,
                                                      15.0F * static_cast<float>(number - number % 3)})})),
          centre_(bounds.centre()),
          radius_(glm::length(bounds.size()) / 2) {}

    [[nodiscard]] int side() const { return static_cast<int>(2 * radius_ / step_) + steps_a_square_ + 3; }

    /// Calls `visit(triangle, lowest step, highest step)` for each that faces the shot.
    template <class Visit>
    void for_each_facing(const compile::Mesh& mesh, Visit visit) const {
        std::vector<Vec2> seen;
        seen.reserve(mesh.vertices.size());
        for (const auto& vertex : mesh.vertices)
            seen.push_back((Vec2{(vertex.position - centre_) * turn_} + radius_) / step_);
        const auto& corners = mesh.triangles.front();
        for (std::size_t first = 0; first < corners.size(); first += 3) {
            const auto [a, b, c] = std::array{seen[corners[first]], seen[corners[first + 1]], seen[corners[first + 2]]};
            if ((b.x - a.x) * (c.y - a.y) < (b.y - a.y) * (c.x - a.x))
                visit(first / 3, glm::ivec2{glm::min(a, glm::min(b, c))}, glm::ivec2{glm::max(a, glm::max(b, c))});
        }
    }

    /// From a triangle's highest step to the first place whose square no longer touches it.
    [[nodiscard]] int reach() const { return steps_a_square_ + 1; }

private:
    glm::mat3 turn_;
    Vec3 centre_;
    float radius_;
    float step_ = std::max(0.5F, radius_ / 200);
    int steps_a_square_ = static_cast<int>(std::ceil(splat_side / step_));
};

}  // namespace

Splats measure_splats(std::span<const compile::Mesh* const> meshes, std::size_t budget) {
    Splats splats;
    Box bounds;
    for (const auto* mesh : meshes) {
        splats.is_over.emplace_back(mesh->triangles.front().size() / 3);
        for (const auto& vertex : mesh->vertices) bounds.add({vertex.position, vertex.position});
    }
    std::mutex mutex;
    parallel_for(bounds.lower.x > bounds.upper.x ? 0 : shot_directions, [&](std::size_t direction) {
        const View view{direction, bounds};
        Tally tally{view.side()};
        for (const auto* mesh : meshes) {
            view.for_each_facing(*mesh, [&](std::size_t, glm::ivec2 low, glm::ivec2 high) {
                tally.add(low, high + view.reach(), 6);
                tally.add(high + 1, low + view.reach() - 1, -3);
            });
        }
        tally.accumulate();
        const auto worst = static_cast<std::size_t>(std::ranges::max(tally.cells()));
        for (auto& cell : tally.cells()) cell = std::cmp_greater(cell, budget) ? 1 : 0;
        tally.accumulate();
        std::vector<std::uint8_t*> over;
        for (std::size_t mesh = 0; mesh < meshes.size() && worst > budget; ++mesh) {
            view.for_each_facing(*meshes[mesh], [&](std::size_t triangle, glm::ivec2 low, glm::ivec2 high) {
                if (tally.sum(low, high + view.reach()) > 0) over.push_back(&splats.is_over[mesh][triangle]);
            });
        }
        const std::scoped_lock lock{mutex};
        splats.worst = std::max(splats.worst, worst);
        for (auto* mark : over) *mark = 1;
    });
    return splats;
}

}  // namespace dh::source::playermodel
