#include "core/voxels/strokes.hpp"

#include <boost/container/small_vector.hpp>

#include <ranges>

#include "core/base/parallel.hpp"

namespace dh::voxels {

namespace {

using level::Substance;
using Role = level::Surface::Role;
using Action = Stroke::Action;
using Point = glm::dvec3;

/// Moves the samples off the round numbers that a level's planes lie on, so that each is on one side.
constexpr Point nudge{1.3e-3, 2.1e-3, 1.7e-3};
/// Closes the cracks that rounding leaves between shapes which meet.
constexpr double overlap = 4e-4;

/// A polygon in the samples' frame.
struct Facet {
    boost::container::small_vector<Point, 6> corners;
    Point normal{0};
    double distance = 0;
    Point lower{0};
    Point upper{0};
    Point centre{0};

    void measure() {
        lower = upper = corners[0];
        centre = Point{0};
        for (const auto corner : corners) {
            lower = glm::min(lower, corner);
            upper = glm::max(upper, corner);
            centre += corner;
        }
        centre /= static_cast<double>(corners.size());
    }

    [[nodiscard]] int main_axis() const {
        const auto size = glm::abs(normal);
        return size.y >= std::max(size.x, size.z) ? 1 : size.x >= size.z ? 0 : 2;
    }
};

/// The strokes of one solid or surface, by when they are applied.
struct Stages {
    enum Stage : std::uint8_t { shapes, barriers, sky, walls, floors, count };

    std::array<std::vector<Stroke>, count> strokes;
};

class StrokeMaker {
public:
    StrokeMaker(const level::Level& level, const Placement& placement, Stages& stages)
        : level_(level), placement_(placement), stages_(stages) {}

    void add(const level::Solid& solid) {
        const auto substance = level_.materials[solid.material].substance;
        const bool is_liquid = substance == Substance::water || substance == Substance::lava;
        const auto bounds = solid.bounds();
        Stroke whole{.lower = glm::min(place(bounds.lower), place(bounds.upper)),
                     .upper = glm::max(place(bounds.lower), place(bounds.upper)),
                     .action = solid.is_carved ? Action::carve
                               : is_liquid     ? Action::flood
                                               : Action::fill,
                     .liquid = substance == Substance::lava ? Cell::Liquid::lava : Cell::Liquid::water,
                     .material = solid.material};
        whole.planes.reserve(solid.planes.size());
        for (const auto& plane : solid.planes) {
            const Point normal{plane.x, plane.z, -plane.y};
            whole.planes.emplace_back(normal,
                                      2 * plane.w / placement_.scale + glm::dot(normal, place(Vec3{0})) + overlap);
        }
        std::vector<Facet> facets;
        facets.reserve(solid.faces.size());
        for (const auto& face : solid.faces) {
            const auto& corners = facets.emplace_back(facet_of(face.corners)).corners;
            for (std::size_t last = 2; solid.planes.empty() && last < corners.size(); ++last)
                whole.shell.push_back({corners[0], corners[last - 1], corners[last]});
        }
        stages_.strokes[Stages::shapes].push_back(std::move(whole));
        if (!solid.is_carved && !is_liquid) keep_edges(facets, solid.material);
        const bool is_mixed = std::ranges::any_of(solid.faces, [&](const level::Surface& face) {
            return face.material != solid.material && level_.materials[face.material].substance == Substance::drawn;
        });
        for (std::size_t index = 0; index < facets.size() && (solid.is_carved || !is_liquid); ++index) {
            const auto material = solid.faces[index].material;
            auto facet = facets[index];
            if (solid.is_carved) std::tie(facet.normal, facet.distance) = std::pair{-facet.normal, -facet.distance};
            // A floor goes on last, over what the other faces paint.
            if (solid.is_carved || material != solid.material || (is_mixed && facet.normal.y > 0.7))
                paint(facet, material);
            if (!solid.is_carved) keep_if_thin(facet, facets, solid.material);
        }
    }

    void add(const level::Surface& surface) {
        const auto facet = facet_of(surface.corners);
        const auto substance = level_.materials[surface.material].substance;
        if (surface.role != Role::paint && substance != Substance::sky)
            bar(facet, surface.material, surface.role == Role::ground ? 2 : 1, Stages::barriers);
        if (surface.role != Role::ground) paint(facet, surface.material);
    }

private:
    [[nodiscard]] Point place(Vec3 point) const { return 2.0 * placement_.place(point) - 0.5 + nudge; }

    [[nodiscard]] Facet facet_of(const level::Polygon& polygon) const {
        Facet facet;
        facet.corners.reserve(polygon.size());
        for (const auto corner : polygon) facet.corners.push_back(place(corner));
        const auto& corners = facet.corners;
        for (std::size_t last = 2; last < corners.size(); ++last)
            facet.normal += glm::cross(corners[last - 1] - corners[0], corners[last] - corners[0]);
        const double area = glm::length(facet.normal);
        if (!std::isfinite(area) || area < 1e-6) return {};
        facet.normal /= area;
        facet.distance = glm::dot(facet.normal, corners[0]);
        facet.measure();
        return facet;
    }

    /// The samples that lie from `from` to `to` along an axis from a point of the facet.
    void extrude(const Facet& facet, int axis, double from, double to, Stroke stroke, Stages::Stage stage) {
        if (std::abs(facet.normal[axis]) < 1e-4) return;
        stroke.lower = facet.lower;
        stroke.upper = facet.upper;
        stroke.lower[axis] += from;
        stroke.upper[axis] += to;
        if (glm::any(glm::greaterThan(glm::ceil(stroke.lower - overlap), stroke.upper + overlap))) return;
        const glm::dvec4 plane = glm::dvec4{facet.normal, facet.distance} / facet.normal[axis];
        stroke.planes.reserve(facet.corners.size() + 2);
        stroke.planes = {plane + glm::dvec4{0, 0, 0, to}, -plane - glm::dvec4{0, 0, 0, from}};
        Point along{0};
        along[axis] = 1;
        for (auto before = facet.corners.back(); const auto corner : facet.corners) {
            auto out = glm::cross(corner - before, along);
            if (glm::dot(out, facet.centre - corner) > 0) out = -out;
            if (const double length = glm::length(out); length > 1e-4)
                stroke.planes.emplace_back(out / length, glm::dot(out, corner) / length + overlap);
            before = corner;
        }
        stages_.strokes[stage].push_back(std::move(stroke));
    }

    /// Of any two neighbouring samples that the facet parts, one becomes solid. Under a floor it is the lower, so that
    /// the floor keeps its height; at a wall, the nearer.
    void bar(const Facet& facet, level::MaterialId material, double depth, Stages::Stage stage) {
        for (int axis = 0; axis < 3; ++axis) {
            const bool is_floor = std::abs(facet.normal.y) > 0.3;
            // A ceiling of a carved level has its rock above it.
            const double behind = facet.normal[axis] * (is_floor && !level_.rock ? facet.normal.y : 1) > 0 ? -1 : 1;
            const double reach = axis == 1 ? depth : 1;
            const double middle = behind * (is_floor ? reach / 2 : 0.01);
            const double half = is_floor ? reach / 2 : 0.5;
            extrude(facet, axis, middle - half, middle + half, {.material = material}, stage);
        }
    }

    /// Brushes that only meet at an edge seal a level, and two samples could lie on either side of such a tip. So the
    /// sample behind each face is solid. A box has no tip, and nor has what is round.
    void keep_edges(std::span<const Facet> facets, level::MaterialId material) {
        constexpr std::size_t round = 16;
        const auto is_slanted = [](const Facet& facet) { return std::abs(facet.normal[facet.main_axis()]) < 0.9999; };
        if (facets.size() > round || std::ranges::none_of(facets, is_slanted)) return;
        for (const auto& facet : facets) {
            for (int axis = 0; axis < 3; ++axis) {
                // A line that enters the solid leaves it too, so one side is enough.
                if (facet.normal[axis] > 0) extrude(facet, axis, -1, 0, {.material = material}, Stages::shapes);
            }
        }
    }

    /// A solid that could slip between the samples gets a barrier: at its top, or through the middle of its sides.
    void keep_if_thin(Facet facet, std::span<const Facet> all, level::MaterialId material) {
        const int axis = facet.main_axis();
        if (facet.normal[axis] <= 0) return;
        double depth = 0;
        for (const auto& other : all) {
            for (const auto corner : other.corners)
                depth = std::max(depth, facet.distance - glm::dot(facet.normal, corner));
        }
        if (depth >= facet.normal[axis] * 0.999) return;
        if (std::abs(facet.normal.y) <= 0.3) {
            for (auto& corner : facet.corners) corner -= facet.normal * depth / 2.0;
            facet.distance -= depth / 2;
            facet.measure();
        }
        bar(facet, material, 1, Stages::shapes);
    }

    void paint(const Facet& facet, level::MaterialId material) {
        const auto substance = level_.materials[material].substance;
        const bool is_sky = substance == Substance::sky && level_.rock;
        if (substance != Substance::drawn && !is_sky) return;
        const int axis = facet.main_axis();
        const bool is_floor = axis == 1 && facet.normal.y > 0;
        // A wall's first half cell may be taken away again. The sky goes through all the rock that is kept.
        const double depth = is_sky      ? (level_.rock->shell == 0 ? 1e5 : 2.0 * level_.rock->shell + 4)
                             : axis == 1 ? 1
                                         : 2;
        const bool faces_up_the_axis = facet.normal[axis] > 0;
        extrude(facet, axis, faces_up_the_axis ? -depth : 0, faces_up_the_axis ? 0 : depth,
                {.action = Action::paint, .material = material},
                is_sky     ? Stages::sky
                : is_floor ? Stages::floors
                           : Stages::walls);
    }

    const level::Level& level_;
    const Placement& placement_;
    Stages& stages_;
};

}  // namespace

std::vector<Stroke> strokes_of(const level::Level& level, const Placement& placement) {
    constexpr std::size_t batch = 256;
    const auto solids = level.solids.size();
    const auto count = solids + level.surfaces.size();
    std::vector<Stages> batches((count + batch - 1) / batch);
    parallel_for(batches.size(), [&](std::size_t number) {
        StrokeMaker maker{level, placement, batches[number]};
        for (auto index = number * batch; index < std::min(count, (number + 1) * batch); ++index)
            index < solids ? maker.add(level.solids[index]) : maker.add(level.surfaces[index - solids]);
    });
    std::size_t total = 0;
    for (const auto& stages : batches) {
        for (const auto& stage : stages.strokes) total += stage.size();
    }
    std::vector<Stroke> strokes;
    strokes.reserve(total);
    for (std::size_t stage = 0; stage < Stages::count; ++stage) {
        for (auto& stages : batches) strokes.append_range(std::views::as_rvalue(stages.strokes[stage]));
    }
    return strokes;
}

}  // namespace dh::voxels
