#include <glm/gtc/matrix_transform.hpp>

#include "core/image/png.hpp"
#include "platforms/digitalheaven/avatars/read_avatar.hpp"
#include "platforms/gltf/glb_builder.hpp"

namespace dh::digitalheaven {

namespace {

/// A box from its joint to `end`, in one of the palette's four colours.
struct Limb {
    std::string name;
    std::string parent;
    Vec3 joint;
    Vec3 end;
    float radius = 0;
    float colour = 0;
};

std::vector<Limb> robot_limbs() {
    std::vector<Limb> limbs{{"Hips", "", {0, 0.9, 0}, {0, 1.02, 0}, 0.13F, 1},
                            {"Spine", "Hips", {0, 1.02, 0}, {0, 1.18, 0}, 0.09F},
                            {"Chest", "Spine", {0, 1.18, 0}, {0, 1.45, 0}, 0.15F, 1},
                            {"Neck", "Chest", {0, 1.45, 0}, {0, 1.52, 0}, 0.04F},
                            {"Head", "Neck", {0, 1.52, 0}, {0, 1.76, 0}, 0.12F, 1},
                            {"Tail1", "Hips", {0, 0.95, -0.13}, {0, 0.95, -0.3}, 0.03F},
                            {"Tail2", "Tail1", {0, 0.95, -0.3}, {0, 0.95, -0.47}, 0.04F, 2}};
    for (const auto& [side, x] : {std::pair<std::string, float>{"Left", 1}, {"Right", -1}}) {
        for (const auto& limb : std::initializer_list<Limb>{
                 {"Eye", "Head", {0.05, 1.66, 0.1}, {0.05, 1.66, 0.13}, 0.025F, 3},
                 {"UpperArm", "Chest", {0.17, 1.4, 0}, {0.44, 1.4, 0}, 0.045F},
                 {"LowerArm", side + "UpperArm", {0.44, 1.4, 0}, {0.7, 1.4, 0}, 0.05F, 1},
                 {"Hand", side + "LowerArm", {0.7, 1.4, 0}, {0.84, 1.4, 0}, 0.04F, 2},
                 {"UpperLeg", "Hips", {0.09, 0.9, 0}, {0.09, 0.5, 0}, 0.06F},
                 {"LowerLeg", side + "UpperLeg", {0.09, 0.5, 0}, {0.09, 0.1, -0.03}, 0.065F, 1},
                 {"Foot", side + "LowerLeg", {0.09, 0.05, -0.08}, {0.09, 0.05, 0.17}, 0.05F, 2}})
            limbs.push_back({side + limb.name, limb.parent, limb.joint * Vec3{x, 1, 1}, limb.end * Vec3{x, 1, 1},
                             limb.radius, limb.colour});
    }
    return limbs;
}

struct RobotMesh {
    std::vector<Vec3> positions;
    std::vector<Vec2> uvs;
    std::vector<std::array<std::uint8_t, 4>> joints;
    std::vector<Vec3> blink;

    void add(const Limb& limb, std::uint8_t joint) {
        const auto along = limb.end - limb.joint;
        const auto across = limb.radius * direction_or(glm::cross(along, Vec3{1, 0, 0}), {0, 1, 0});
        const auto third = glm::cross(glm::normalize(along), across);
        const std::array axes{along / 2.0F, across, third};
        for (int face = 0; face < 6; ++face) {
            const float sign = face < 3 ? 1 : -1;
            for (const Vec2 corner : {Vec2{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}}) {
                const auto offset =
                    sign * (axes[face % 3] + corner.x * axes[(face + 1) % 3]) + corner.y * axes[(face + 2) % 3];
                positions.push_back(limb.joint + axes[0] + offset);
                uvs.emplace_back((limb.colour + 0.5F) / 4, 0.5F);
                joints.push_back({joint});
                blink.emplace_back(0, limb.name.ends_with("Eye") ? -0.9F * offset.y : 0, 0);
            }
        }
    }
};

Buffer robot_glb(std::span<const Limb> limbs) {
    using gltf::Target;
    gltf::GlbBuilder glb;
    RobotMesh mesh;
    std::vector<avatar::Mat4> binds;
    Json skin;
    for (const auto& limb : limbs) {
        const auto parent = std::ranges::find(limbs, limb.parent, &Limb::name);
        const auto place = limb.joint - (parent == limbs.end() ? Vec3{0} : parent->joint);
        const auto node = glb.add("nodes", {{"name", limb.name}, {"translation", {place.x, place.y, place.z}}});
        if (parent != limbs.end()) glb.at("nodes", parent - limbs.begin())["children"].push_back(node);
        skin["joints"].push_back(node);
        binds.push_back(glm::translate(avatar::Mat4{1}, -limb.joint));
        mesh.add(limb, static_cast<std::uint8_t>(node));
    }
    skin["inverseBindMatrices"] = glb.add_values(binds, "MAT4", Target::none);
    Json primitive{{"material", glb.add("materials", {{"name", "Paint"}})}};
    primitive["attributes"] = {
        {"POSITION", glb.add_positions(mesh.positions)},
        {"TEXCOORD_0", glb.add_values(mesh.uvs, "VEC2", Target::vertices)},
        {"JOINTS_0", glb.add_values(mesh.joints, "VEC4", Target::vertices, gltf::Component::u8)},
        {"WEIGHTS_0", glb.add_values(std::vector(mesh.joints.size(), Vec4{1, 0, 0, 0}), "VEC4", Target::vertices)}};
    primitive["targets"].push_back({{"POSITION", glb.add_positions(mesh.blink)}});
    const auto added = glb.add(
        "meshes", {{"primitives", Json::array({primitive})}, {"extras", {{"targetNames", Json::array({"Shut"})}}}});
    const auto body = glb.add("nodes", {{"name", "Body"}, {"mesh", added}, {"skin", glb.add("skins", skin)}});
    return std::move(glb).finish("robot", {0, body}).read_all();
}

}  // namespace

std::map<std::string, Buffer> sample_pallet() {
    const auto limbs = robot_limbs();
    Json rig{{"eyelids", {{"blink", "Shut"}}}};
    for (const auto& limb : limbs) {
        if (!limb.name.starts_with("Tail")) rig["bones"][limb.name] = limb.name;
    }
    constexpr std::array<image::Rgba, 4> palette{
        {{70, 74, 82, 255}, {225, 228, 232, 255}, {240, 130, 30, 255}, {30, 190, 240, 255}}};
    std::map<std::string, Buffer> files;
    files["robot.glb"] = robot_glb(limbs);
    files["paint.png"] =
        image::encode_png(image::painted({4, 4}, [&](std::size_t x, std::size_t) { return palette[x]; }));
    for (const auto& [name, text] : std::initializer_list<std::pair<const char*, std::string>>{
             {"pallet.dh", R"({"id": "org.sample.robot", "name": "Robot", "version": "1.0.0"})"},
             {"robot.dh-rig", compact_json(rig)},
             {"paint.dh-tex", R"({"source": "paint.png", "filter": "point"})"},
             {"paint.dh-mat", R"({"textures": {"baseColor": "paint.dh-tex"}, "properties": {"roughness": 0.4}})"},
             {"robot.dh-avatar", R"({"name": "Robot", "model": "robot.glb", "rig": "robot.dh-rig", "children": {
                 "Body": {"components": [{"$type": "dh.renderer", "materials": {"Paint": "paint.dh-mat"}}]},
                 "Tail1": {"components": [{"$type": "dh.springBone", "pull": 0.05, "drag": 0.1, "gravity": 0.2, "endpointPosition": [0, 0, -0.17]}]}}})"}})
        files[name] = Buffer{pretty_json(parse_json(text, name))};
    return files;
}

}  // namespace dh::digitalheaven
