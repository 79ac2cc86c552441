#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry/box.hpp"

/// Any game's level as solids and surfaces: in its own units, right-handed, with Z up.
namespace dh::level {

using MaterialId = std::uint16_t;

/// What a texture does, where that is more than to be seen.
enum class Substance : std::uint8_t { drawn, hidden, rock, sky, clip, tool, water, lava, slime };

struct Material {
    std::string name;
    Substance substance = Substance::drawn;
    /// What its game says that it is made of, such as `wood`. It goes before the name.
    std::string hint;
    /// Its mean colour in linear light, if that can be had. It may be slow, and may throw.
    std::function<std::optional<Vec3>()> color;
};

/// Convex, and counter-clockwise from its front.
using Polygon = std::vector<Vec3>;

struct Surface {
    enum class Role : std::uint8_t {
        /// It only gives its material to the solid behind it.
        paint,
        /// That solid may be too thin to be found, or absent, and nothing may pass through.
        barrier,
        /// The same, and it is given some depth.
        ground,
    };

    Polygon corners;
    MaterialId material = 0;
    Role role = Role::paint;
};

struct Solid {
    /// It is behind each `(normal, distance)`. Without any, it is what its faces enclose.
    std::vector<Vec4> planes;
    /// Facing out.
    std::vector<Surface> faces;
    MaterialId material = 0;
    /// It takes away what the solids before it put there.
    bool is_carved = false;

    [[nodiscard]] Box bounds() const;
};

/// Of a level that is carved from endless rock, in blocks: how much is kept around its rooms, and around its bounds.
struct Rock {
    int shell = 3;
    /// Without one, it is one more than the shell.
    std::optional<int> pad = 2;
};

[[nodiscard]] inline Vec3 from_y_up(Vec3 point) {
    return {point.x, -point.z, point.y};
}
[[nodiscard]] inline Vec3 from_y_south(Vec3 point) {
    return {point.x, -point.y, point.z};
}

struct Level {
    /// The first two are always there.
    static constexpr MaterialId rock_material = 0;
    static constexpr MaterialId hidden_material = 1;

    std::vector<Material> materials{{"rock", Substance::rock}, {"nodraw", Substance::hidden}};
    std::optional<Rock> rock;
    std::vector<Solid> solids;
    std::vector<Surface> surfaces;
    std::vector<Vec3> lights;
    /// At the player's feet, or above them.
    std::optional<Vec3> start;
    double usual_scale = 32;
    /// How many of the units here make one of those that its users know.
    float units = 1;
    /// From the axes that they know.
    Vec3 (*from_own)(Vec3) = [](Vec3 point) { return point; };

    /// `make` is called only for a name that is new.
    MaterialId material(std::string_view name, const std::function<Material()>& make);
    void add_triangles(std::span<const Vec3> points, std::span<const std::uint32_t> indices, MaterialId id);
    /// A grid of points, `columns` to a row, as triangles.
    void add_grid(std::span<const Vec3> points, std::size_t columns, MaterialId id, Surface::Role role);
    /// The same, of the control points of quadratic Bézier patches.
    void add_patch(std::span<const Vec3> controls, std::size_t columns, MaterialId id);

private:
    std::map<std::string, MaterialId, std::less<>> by_name_;
};

struct Side {
    Vec4 plane;
    MaterialId material = 0;
};

/// Nothing if they enclose no volume. Sides that cut nothing off are dropped.
[[nodiscard]] std::optional<Solid> solid_behind(std::span<const Side> sides);
/// Through three points that run counter-clockwise from its front. Its normal is 0 if they are in a line.
[[nodiscard]] Vec4 plane_through(Vec3 first, Vec3 second, Vec3 third);
[[nodiscard]] std::vector<Side> sides_of(const Box& box, MaterialId material);
[[nodiscard]] inline std::function<std::optional<Vec3>()> known_color(Vec3 light) {
    return [light] { return light; };
}

}  // namespace dh::level
