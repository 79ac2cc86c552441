#include "core/geometry/triangulate.hpp"
#include "core/voxels/voxelize.hpp"

namespace dh::voxels {

namespace {

/// Where within a cell the level's walls lie along each axis, by their area.
class Phases {
public:
    explicit Phases(const Placement& placement) : placement_(placement) {}

    void add(const level::Polygon& polygon, const Box& box) {
        const auto size = box.size();
        for (int axis = 0; axis < 3; ++axis) {
            if (size[axis] == 0) {
                const int own = std::array{0, 2, 1}[axis];
                areas_[own][std::llround(placement_.place(box.lower)[own] * steps) & (steps - 1)] +=
                    glm::length(geometry::area_normal(polygon));
            }
        }
    }

    /// The level's own origin, unless next to nothing lies on its lines and most on others.
    [[nodiscard]] double best(int axis) const {
        const auto& areas = areas_[axis];
        const auto* most = std::ranges::max_element(areas);
        double whole = 0;
        for (const double area : areas) whole += area;
        return areas[0] < 0.1 * whole && *most > 0.6 * whole ? static_cast<double>(most - areas.begin()) / steps : 0;
    }

private:
    static constexpr long long steps = 64;

    const Placement& placement_;
    std::array<std::array<double, steps>, 3> areas_{};
};

}  // namespace

std::optional<Placement> place_grid(const level::Level& level, double scale, const std::optional<Box>& region) {
    Placement placement{scale};
    Phases phases{placement};
    Box bounds;
    const auto add = [&](const level::Surface& surface) {
        const auto box = Box::around(surface.corners);
        if (!is_finite(box.size()) || (region && !region->touches(box))) return;
        bounds.add(box);
        phases.add(surface.corners, box);
    };
    for (const auto& solid : level.solids) {
        std::ranges::for_each(solid.faces, add);
        if (region && solid.bounds().touches(*region)) bounds.add(solid.bounds());
    }
    for (const auto& surface : level.surfaces) {
        if (surface.role != level::Surface::Role::paint) add(surface);
    }
    if (bounds.lower.x > bounds.upper.x) return std::nullopt;
    if (level.rock) bounds = bounds.grown(static_cast<float>(level.rock->pad.value_or(level.rock->shell + 1) * scale));
    if (region) bounds = {glm::max(bounds.lower, region->lower), glm::min(bounds.upper, region->upper)};

    const glm::dvec3 phase{phases.best(0), phases.best(1), phases.best(2)};
    constexpr double slack = 1e-3;
    const auto cells_around = [&](const Box& box) {
        const auto [one, other] = std::pair{placement.place(box.lower) - phase, placement.place(box.upper) - phase};
        return std::pair{glm::floor(glm::min(one, other) + slack), glm::ceil(glm::max(one, other) - slack)};
    };
    auto [lower, upper] = cells_around(bounds);
    // A surface on the very edge needs the cell behind it.
    Box behind;
    for (const auto& surface : level.surfaces) {
        const auto box = Box::around(surface.corners);
        if (level.rock || surface.role == level::Surface::Role::paint || !is_finite(box.size()) || !bounds.touches(box))
            continue;
        behind.add(box);
    }
    for (const auto corner : {behind.lower, behind.upper}) {
        if (!is_finite(corner)) continue;
        const auto place = placement.place(corner) - phase;
        lower = glm::min(lower, glm::floor(place - glm::dvec3{slack, 0.26, slack}));
        upper = glm::max(upper, glm::ceil(place + glm::dvec3{slack, 0, slack}));
    }
    for (const auto& solid : level.solids) {
        // So does a floor that is thinner than a slab.
        if (const auto box = solid.bounds(); is_finite(box.upper) && bounds.touches(box))
            lower.y = std::min(lower.y, std::floor(placement.place(box.upper).y - phase.y - 0.26));
    }
    if (region) {
        const auto [from, to] = cells_around(*region);
        std::tie(lower, upper) = std::pair{glm::max(lower, from), glm::min(upper, to)};
    }
    return Placement{scale, lower + phase, glm::max(upper - lower, 1.0)};
}

}  // namespace dh::voxels
