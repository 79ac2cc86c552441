#include <glm/gtc/quaternion.hpp>

#include "core/geometry/clip.hpp"
#include "core/geometry/triangulate.hpp"
#include "platforms/levels/formats.hpp"

namespace dh::levels {

namespace {

/// What follows `name=` among `A=1,B=(X=2)` or `A=1 B=2`.
std::string_view member_of(std::string_view text, std::string_view name) {
    for (const auto piece : split(text, "(), \t")) {
        if (piece.starts_with(name) && piece.substr(name.size()).starts_with('=')) return piece.substr(name.size() + 1);
    }
    return {};
}

float number_of(std::string_view text, std::string_view name, float fallback = 0) {
    return static_cast<float>(std::clamp(leading_number(member_of(text, name)).value_or(fallback), -1e9, 1e9));
}

Vec3 vector_of(std::string_view text, float fallback = 0) {
    return {number_of(text, "x", fallback), number_of(text, "y", fallback), number_of(text, "z", fallback)};
}

struct Actor {
    std::string_view kind;
    level::Keys keys;
    std::vector<level::Surface> faces;
    int flags = 0;
};

class T3dReader {
public:
    explicit T3dReader(Reading& reading) : reading_(reading) {}

    void read() {
        reading_.kind = "Unreal T3D";
        reading_.level.from_own = level::from_y_south;
        auto text = lower(decode_text_file(reading_.file.read_all()));
        std::ranges::replace(text, '\t', ' ');
        int depth = 0;
        for (const auto written : split(text, "\r\n")) {
            const auto line = trim(written);
            depth += line.starts_with("begin ") ? 1 : line.starts_with("end ") ? -1 : 0;
            read_line(line);
        }
        if (depth > 0) throw Error{Code::file_truncated, "{} ends in the middle of a block.", reading_.file.name()};
        // A bare list of polygons is one brush.
        if (!actor_.faces.empty()) add_brush(false);
        if (reading_.wanted.is_carved && std::ranges::any_of(reading_.level.solids, &level::Solid::is_carved))
            reading_.level.rock = level::Rock{4, std::nullopt};
        const auto carving = std::ranges::count_if(reading_.level.solids, &level::Solid::is_carved);
        reading_.note("{} brushes add and {} subtract; {} are turned or scaled",
                      std::ssize(reading_.level.solids) - carving, carving, transformed_);
        seal_rooms();
    }

private:
    void read_line(std::string_view line) {
        if (line.starts_with("begin actor")) {
            actor_ = {member_of(line, "class")};
        } else if (line.starts_with("end actor")) {
            add_actor();
            actor_ = {};
        } else if (line.starts_with("begin polygon")) {
            const auto flags = static_cast<int>(number_of(line, "flags"));
            const auto name = member_of(line, "texture");
            const bool is_sky = (flags & 0x80) != 0 && !reading_.wanted.sky;
            actor_.flags |= flags;
            actor_.faces.push_back({{},
                                    is_sky         ? reading_.texture("sky")
                                    : name.empty() ? level::Level::hidden_material
                                                   : reading_.texture(name, level::Substance::drawn)});
        } else if (line.starts_with("vertex") && !actor_.faces.empty()) {
            // Two commas part its numbers.
            if (std::ranges::count(line, ',') > 2) level::without_decimal_commas(line, reading_.file.name());
            actor_.faces.back().corners.push_back(level::vector_in(line));
        } else if (const auto equals = line.find('='); equals != std::string_view::npos) {
            actor_.keys.pairs.emplace_back(line.substr(0, equals), line.substr(equals + 1));
        }
    }

    void add_actor() {
        const auto operation = actor_.keys["csgoper"];
        const auto place = vector_of(actor_.keys["location"]) * Vec3{1, -1, 1};
        if (actor_.kind.ends_with("playerstart") && !reading_.level.start) reading_.level.start = place;
        if (actor_.kind.ends_with("light") && actor_.kind != "sunlight") reading_.level.lights.push_back(place);
        if (actor_.kind == "staticmeshactor") ++reading_.skipped["models"];
        if (actor_.kind == "terraininfo") ++reading_.skipped["terrain"];
        if (actor_.faces.empty()) return;
        const bool is_mover = actor_.kind.ends_with("mover");
        const bool is_carved = operation == "csg_subtract";
        const int flags =
            actor_.flags | static_cast<int>(std::clamp(leading_number(actor_.keys["polyflags"]).value_or(0), 0.0, 2e9));
        const auto* why = is_mover                                 ? (reading_.wanted.doors ? nullptr : "doors")
                          : actor_.kind.ends_with("volume")        ? "triggers"
                          : !is_carved && operation != "csg_add"   ? "builder"
                          : !is_carved && (flags & 0x4000008) != 0 ? "nonSolid"
                                                                   : nullptr;
        why == nullptr ? add_brush(is_carved) : void(++reading_.skipped[why]);
    }

    /// Unreal is left-handed, so its Y is turned round.
    void add_brush(bool is_carved) {
        const auto& keys = actor_.keys;
        const auto turn = [&](std::string_view name, Vec3 axis) {
            return glm::angleAxis(number_of(keys["rotation"], name) * glm::pi<float>() / 32768, axis);
        };
        const auto rotation = turn("yaw", {0, 0, 1}) * turn("pitch", {0, -1, 0}) * turn("roll", {-1, 0, 0});
        const auto before = vector_of(keys["mainscale"], 1);
        const auto after = vector_of(keys["postscale"], 1);
        const auto pivot = vector_of(keys["prepivot"]);
        const auto location = vector_of(keys["location"]);
        if (number_of(keys["mainscale"], "sheerrate") != 0 || number_of(keys["postscale"], "sheerrate") != 0)
            reading_.progress.warnings().add("shearIgnored", reading_.file.name(),
                                             "A sheared brush is converted without its shear.");
        if (rotation.w != 1 || before != Vec3{1} || after != Vec3{1}) ++transformed_;
        level::Solid solid{.material = level::Level::hidden_material, .is_carved = is_carved};
        float volume = 0;
        for (auto& face : actor_.faces) {
            if (face.corners.size() < 3) continue;
            for (auto& corner : face.corners)
                corner = (location + after * (rotation * (before * (corner - pivot)))) * Vec3{1, -1, 1};
            if (!is_carved && reading_.level.materials[face.material].substance == level::Substance::drawn)
                solid.material = face.material;
            solid.faces.push_back(std::move(face));
            volume += glm::dot(geometry::area_normal(solid.faces.back().corners),
                               solid.faces.back().corners[0] - solid.faces[0].corners[0]);
        }
        // Mirroring turns a brush inside out.
        for (auto& face : solid.faces) {
            if (volume < 0) std::ranges::reverse(face.corners);
        }
        if (!solid.faces.empty()) reading_.level.solids.push_back(std::move(solid));
    }

    /// The rock between two rooms may be too thin to be found. What no other room touches of a room's face is a wall.
    void seal_rooms() {
        std::vector<std::pair<const level::Solid*, Box>> rooms;
        for (const auto& solid : reading_.level.solids) {
            if (solid.is_carved) rooms.emplace_back(&solid, solid.bounds().grown(0.5));
        }
        for (const auto& [room, bounds] : reading_.level.rock ? rooms : decltype(rooms){}) {
            throw_if_canceled(reading_.progress.stop());
            for (const auto& face : room->faces) {
                std::vector<level::Polygon> pieces{face.corners};
                for (const auto& [other, box] : rooms) {
                    if (other != room) pieces = outside(std::move(pieces), box);
                }
                for (auto& piece : pieces) {
                    std::ranges::reverse(piece);
                    reading_.level.surfaces.push_back({std::move(piece), face.material, level::Surface::Role::barrier});
                }
            }
        }
    }

    static std::vector<level::Polygon> outside(std::vector<level::Polygon> pieces, const Box& box) {
        std::vector<level::Polygon> left;
        for (auto& piece : pieces) {
            if (!box.touches(Box::around(piece))) {
                left.push_back(std::move(piece));
                continue;
            }
            for (const auto& side : level::sides_of(box, 0)) {
                const auto beyond = [&](Vec3 corner) { return glm::dot(Vec3{side.plane}, corner) - side.plane.w; };
                auto part = piece;
                geometry::clip(part, [&](Vec3 corner) { return -beyond(corner); });
                if (part.size() >= 3) left.push_back(std::move(part));
                geometry::clip(piece, beyond);
            }
        }
        return left;
    }

    Reading& reading_;
    Actor actor_;
    std::size_t transformed_ = 0;
};

}  // namespace

void read_t3d(Reading& reading) {
    T3dReader{reading}.read();
}

}  // namespace dh::levels
