#include "platforms/gltf/level_parts.hpp"

#include <numbers>

#include "platforms/gltf/primitives.hpp"
#include "platforms/gltf/scene_json.hpp"

namespace dh::gltf {

namespace {

constexpr float half_turn = std::numbers::pi_v<float>;

Json punctual_light(const scene::Light& light) {
    using enum scene::Light::Kind;
    Json json{{"type", light.kind == sun ? "directional" : name_of(light.kind)},
              {"color", vector_json(light.color)},
              {"intensity", short_number(half_turn * light.intensity)}};
    if (light.kind != sun) json["range"] = short_number(light.range);
    if (light.kind == spot)
        json["spot"] = {{"innerConeAngle", short_number(light.inner_cone)},
                        {"outerConeAngle", short_number(light.outer_cone)}};
    return json;
}

/// A ray tracer that meets an unseen surface passes through whatever shares its plane, so hulls keep behind their
/// walls.
std::vector<Vec3> inset_points(const geometry::Hull& hull) {
    constexpr float inset = 0.003F;
    std::vector<Vec3> points(hull.points.size(), Vec3{0});
    for (auto rest = std::span{hull.triangles}; !rest.empty(); rest = rest.subspan(3)) {
        const auto first = hull.points[rest[0]];
        const auto normal = direction_or(triangle_normal(first, hull.points[rest[1]], hull.points[rest[2]]), Vec3{0});
        for (const auto corner : rest.first(3)) points[corner] += normal;
    }
    std::ranges::transform(hull.points, points, points.begin(),
                           [](Vec3 point, Vec3 outwards) { return point - inset * direction_or(outwards, Vec3{0}); });
    return points;
}

/// Faces inwards, with the UVs of an `image::panorama`.
scene::Primitive unit_dome() {
    constexpr std::uint32_t columns = 64;
    constexpr std::uint32_t rows = 32;
    scene::Primitive dome;
    for (std::uint32_t row = 0; row <= rows; ++row) {
        for (std::uint32_t column = 0; column <= columns; ++column) {
            const auto uv = dome.uvs.emplace_back(Vec2{column, row} / Vec2{columns, rows});
            const float around = (2 * uv.x - 1) * half_turn;
            const float down = uv.y * half_turn;
            dome.normals.push_back(-dome.positions.emplace_back(std::sin(down) * std::cos(around), std::cos(down),
                                                                std::sin(down) * std::sin(around)));
            const auto here = row * (columns + 1) + column;
            const auto below = here + columns + 1;
            if (row < rows && column < columns)
                dome.indices.insert(dome.indices.end(), {here, below, here + 1, here + 1, below, below + 1});
        }
    }
    return dome;
}

class LevelParts {
public:
    LevelParts(GlbBuilder& glb, const scene::Scene& scene) : glb_(glb), scene_(scene) {}

    std::vector<std::size_t> add(MaterialTable& materials) && {
        std::vector<std::size_t> roots;
        std::vector<std::size_t> in_backdrop;
        for (std::size_t index = 0; index < scene_.nodes.size(); ++index) {
            add_to(index, scene_.nodes[index]);
            (scene_.nodes[index].in_backdrop ? in_backdrop : roots).push_back(index);
        }
        if (const auto& backdrop = scene_.backdrop; backdrop && !in_backdrop.empty()) {
            auto json = node_json("backdrop", {-backdrop->anchor * backdrop->scale});
            json["scale"] = vector_json(Vec3{backdrop->scale});
            json["children"] = in_backdrop;
            if (backdrop->fog) json["extras"]["fog"] = fog_json(*backdrop->fog);
            roots.push_back(glb_.add("nodes", std::move(json)));
        }
        if (scene_.sky) roots.push_back(add_dome(materials.index_of_unlit(scene_.sky->picture)));
        if (scene_.fog) glb_.extras()["fog"] = fog_json(*scene_.fog);
        return roots;
    }

private:
    void add_to(std::size_t index, const scene::Node& node) {
        for (const auto& collider : node.colliders) {
            if (collider.kind == scene::ColliderKind::trigger || !collider.enabled || node.is_template) continue;
            const std::string kind = name_of(collider.kind);
            const auto name = collider.kind == scene::ColliderKind::solid ? node.name : node.name + '_' + kind;
            const auto child = glb_.add(
                "nodes",
                {{"name", name + "-colonly"}, {"mesh", mesh_of(collider.hulls)}, {"extras", {{"collider", kind}}}});
            glb_.at("nodes", index)["children"].push_back(child);
        }
        if (node.light && node.visible) {
            auto& lights = glb_.extend("KHR_lights_punctual")["lights"];
            glb_.extend(glb_.at("nodes", index), "KHR_lights_punctual")["light"] = lights.size();
            lights.push_back(punctual_light(*node.light));
        }
        if (node.spawn) glb_.at("nodes", index)["extras"]["spawn"] = spawn_json(*node.spawn);
        if (node.is_camera) {
            const Json lens{{"yfov", 1.29}, {"znear", 0.1}, {"zfar", short_number(2 * dome_radius())}};
            glb_.at("nodes", index)["camera"] = glb_.add("cameras", {{"type", "perspective"}, {"perspective", lens}});
        }
    }

    std::size_t mesh_of(const scene::Hulls& hulls) {
        if (hull_meshes_.empty()) {
            unseen_ = glb_.add("materials", {{"name", "collision"},
                                             {"alphaMode", "MASK"},
                                             {"pbrMetallicRoughness", {{"baseColorFactor", {1, 1, 1, 0}}}}});
        }
        const auto [entry, is_new] = hull_meshes_.try_emplace(hulls);
        if (!is_new) return entry->second;
        std::vector<Vec3> positions;
        std::vector<std::uint32_t> indices;
        for (const auto& hull : *hulls) {
            for (const auto corner : hull.triangles)
                indices.push_back(static_cast<std::uint32_t>(positions.size() + corner));
            std::ranges::copy(inset_points(hull), std::back_inserter(positions));
        }
        Json mesh{{"name", "collision"}};
        auto& primitive = mesh["primitives"].emplace_back(Json{{"material", unseen_}});
        primitive["attributes"]["POSITION"] = glb_.add_positions(positions);
        primitive["indices"] = glb_.add_indices(indices, positions.size());
        return entry->second = glb_.add("meshes", std::move(mesh));
    }

    [[nodiscard]] float dome_radius() const {
        float farthest = 50;
        for (const auto& node : scene_.nodes) {
            const auto frame = scene_.backdrop && node.in_backdrop ? *scene_.backdrop : scene::Backdrop{.scale = 1};
            const auto reach = [&](Vec3 point) {
                farthest = std::max(farthest, glm::distance(node.transform() * point, frame.anchor) * frame.scale);
            };
            if (node.instance) reach(Vec3{0});
            if (!node.mesh) continue;
            for (const auto& primitive : scene_.meshes[*node.mesh].primitives)
                std::ranges::for_each(primitive.positions, reach);
        }
        return 2 * farthest;
    }

    std::size_t add_dome(std::size_t material) {
        Json mesh{{"name", "sky"}};
        mesh["primitives"].emplace_back(add_primitive(glb_, unit_dome()))["material"] = material;
        return glb_.add("nodes", {{"name", "sky"},
                                  {"scale", vector_json(Vec3{dome_radius()})},
                                  {"mesh", glb_.add("meshes", std::move(mesh))}});
    }

    GlbBuilder& glb_;
    const scene::Scene& scene_;
    std::map<scene::Hulls, std::size_t> hull_meshes_;
    std::size_t unseen_ = 0;
};

}  // namespace

std::vector<std::size_t> add_level_parts(GlbBuilder& glb, MaterialTable& materials, const scene::Scene& scene) {
    return LevelParts{glb, scene}.add(materials);
}

}  // namespace dh::gltf
