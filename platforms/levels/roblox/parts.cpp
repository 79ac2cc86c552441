#include <glm/gtc/constants.hpp>
#include <glm/mat3x3.hpp>

#include "platforms/levels/lumps.hpp"
#include "platforms/levels/roblox/instances.hpp"

namespace dh::levels {

namespace {

using roblox::Instance;

/// The first five are the values of a part's `shape`.
enum class Form : std::uint8_t { ball, block, lying_cylinder, wedge, corner_wedge, standing_cylinder };

/// Of one that reaches from -1 to 1.
std::vector<Vec4> planes_of(Form form) {
    constexpr int steps = 16;
    std::vector<Vec4> planes;
    for (const auto& side : level::sides_of({Vec3{-1}, Vec3{1}}, 0)) planes.push_back(side.plane);
    if (form == Form::wedge) planes.emplace_back(0, 1, -1, 0);
    if (form == Form::corner_wedge) planes.insert(planes.end(), {{-1, 1, 0, 0}, {0, 1, 1, 0}});
    const auto way = [](int step) {
        return Vec2{std::cos(glm::two_pi<float>() * static_cast<float>(step) / steps),
                    std::sin(glm::two_pi<float>() * static_cast<float>(step) / steps)};
    };
    for (int step = 0; step < steps; ++step) {
        if (form == Form::lying_cylinder && step % 4 != 0) planes.emplace_back(0, way(step), 1);
        if (form == Form::standing_cylinder && step % 4 != 0) planes.emplace_back(way(step).x, 0, way(step).y, 1);
        for (int ring = -3; form == Form::ball && ring <= 3; ++ring) {
            if (ring != 0 || step % 4 != 0) planes.emplace_back(way(step) * way(ring).x, way(ring).y, 1);
        }
    }
    return planes;
}

Form form_of(const Instance& part, const Instance* mesh) {
    if (mesh != nullptr && mesh->kind == "CylinderMesh") return Form::standing_cylinder;
    if (mesh != nullptr) {
        const auto type = mesh->number("meshtype", -1);
        return type == 0   ? Form::standing_cylinder
               : type == 2 ? Form::wedge
               : type == 3 ? Form::ball
               : type == 4 ? Form::lying_cylinder
                           : Form::block;
    }
    if (part.kind == "WedgePart") return Form::wedge;
    return part.kind == "CornerWedgePart" ? Form::corner_wedge
                                          : static_cast<Form>(std::clamp(part.number("shape", 1), 0.0F, 4.0F));
}

level::MaterialId part_material(level::Level& made, const Instance& part) {
    static const std::map<int, std::string_view> made_of{
        {288, "neon"},     {512, "wood"},      {528, "woodplanks"},     {784, "marble"},        {800, "slate"},
        {816, "concrete"}, {832, "granite"},   {848, "brick"},          {864, "pebble"},        {880, "cobblestone"},
        {896, "rock"},     {912, "sandstone"}, {1040, "corrodedmetal"}, {1056, "diamondplate"}, {1072, "foil"},
        {1088, "metal"},   {1280, "grass"},    {1296, "sand"},          {1312, "fabric"},       {1328, "snow"},
        {1536, "ice"},     {1568, "glass"}};
    const auto named = made_of.find(static_cast<int>(part.number("material")));
    const auto own = named == made_of.end() ? "plastic" : named->second;
    const auto name = part.number("transparency") > 0.1F && own != "neon" ? "glass" : own;
    const auto color = part.numbers.contains("color3uint8")
                           ? static_cast<std::uint32_t>(part.number("color3uint8"))
                           : roblox::brick_color(static_cast<int>(part.number("brickcolor")));
    return made.material(fmt::format("{}/{:06x}", name, color), [&] {
        return level::Material{.hint = std::string{name}, .color = level::known_color(roblox::light_of(color))};
    });
}

/// Roblox has Y up.
void add_part(Reading& reading, const Instance& part, const Instance* mesh) {
    const glm::mat3 upright{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};
    const auto turn =
        upright * glm::transpose(glm::mat3{part.vector("cframe", {1, 0, 0}, 3), part.vector("cframe", {0, 1, 0}, 6),
                                           part.vector("cframe", {0, 0, 1}, 9)});
    auto centre = upright * part.vector("cframe", Vec3{0});
    auto half = part.vector("size", Vec3{1}) / 2.0F;
    if (part.kind == "SpawnLocation" && !reading.level.start) reading.level.start = centre + Vec3{0, 0, half.y + 0.5F};

    const bool has_own_shape = is_one_of(part.kind, {"UnionOperation", "NegateOperation", "IntersectOperation",
                                                     "PartOperation", "MeshPart"}) ||
                               (mesh != nullptr && (mesh->kind == "FileMesh" || mesh->number("meshtype") == 5));
    const auto* why = has_own_shape ? (part.kind.ends_with("Operation") ? "unions" : "meshes")
                      : part.number("transparency") > reading.wanted.most_transparency     ? "transparent"
                      : reading.wanted.only_colliding && part.number("cancollide", 1) == 0 ? "nonSolid"
                                                                                           : nullptr;
    if (why != nullptr) {
        ++reading.skipped[why];
        return;
    }
    const auto form = form_of(part, mesh);
    if (form == Form::lying_cylinder) half.y = half.z = std::min(half.y, half.z);
    if (form == Form::standing_cylinder) half.x = half.z = std::min(half.x, half.z);
    if (mesh != nullptr) {
        half *= glm::abs(mesh->vector("scale", Vec3{1}));
        centre += turn * mesh->vector("offset", Vec3{0});
    }
    const auto material = part_material(reading.level, part);
    std::vector<level::Side> sides;
    for (const auto plane : planes_of(form))
        sides.push_back({moved({turn * (Vec3{plane} / glm::max(half, 0.01F)), plane.w}, centre), material});
    reading.add_brush(sides);
}

}  // namespace

void read_roblox(Reading& reading) {
    reading.kind = "Roblox";
    reading.level.usual_scale = 1;
    reading.level.from_own = level::from_y_up;
    const auto instances = roblox::read_instances(reading.file, reading.progress.stop());
    reading.note("{}", counted(instances.size(), "instance"));

    std::map<const Instance*, const Instance*> meshes;
    std::vector<const Instance*> parts;
    std::vector<const Instance*> stored;
    for (const auto& instance : instances) {
        if (instance.kind.ends_with("Mesh") && instance.parent) meshes[&instances[*instance.parent]] = &instance;
        if (!instance.numbers.contains("cframe") || !instance.numbers.contains("size")) continue;
        const auto* top = &instance;
        for (int depth = 0; top->parent && depth < 1000; ++depth) top = &instances[*top->parent];
        (top->kind == "Workspace" || instance.kind == "Terrain" ? parts : stored).push_back(&instance);
    }
    // A model has no workspace.
    if (std::ranges::all_of(parts, [](const Instance* part) { return part->kind == "Terrain"; })) {
        parts.append_range(stored);
    } else if (!stored.empty()) {
        reading.skipped["stored"] = stored.size();
    }
    // The two forms list their parts in different orders. Small ones go last, so that they show.
    std::ranges::sort(parts, std::greater{}, [](const Instance* part) {
        const auto size = part->vector("size", Vec3{1});
        const auto place = glm::round(part->vector("cframe", Vec3{0}) * 64.0F);
        return std::tuple{std::round(size.x * size.y * size.z * 64), place.x, place.y, place.z,
                          part->number("color3uint8")};
    });
    for (const auto* part : parts)
        part->kind == "Terrain" ? roblox::add_terrain(reading, *part) : add_part(reading, *part, meshes[part]);
}

}  // namespace dh::levels
