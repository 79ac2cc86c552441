#include "platforms/gltf/primitives.hpp"

namespace dh::gltf {

Json add_primitive(GlbBuilder& glb, const scene::Primitive& primitive, Deformation deformation) {
    const auto count = primitive.positions.size();
    Json json;
    auto& attributes = json["attributes"];
    attributes["POSITION"] = glb.add_positions(primitive.positions);
    attributes["NORMAL"] = glb.add_values(primitive.normals, "VEC3", Target::vertices);
    attributes["TEXCOORD_0"] = glb.add_values(primitive.uvs, "VEC2", Target::vertices);
    if (!primitive.lightmap_uvs.empty())
        attributes["TEXCOORD_1"] = glb.add_values(primitive.lightmap_uvs, "VEC2", Target::vertices);
    if (!primitive.reflection_probe.empty()) json["extras"]["dh"]["reflectionProbe"] = primitive.reflection_probe;
    if (!primitive.colors.empty()) {
        attributes["COLOR_0"] = glb.add_colors(primitive.colors);
    } else if (!primitive.blend_weights.empty()) {
        // There is no second colour set without a first, which viewers multiply by.
        attributes["COLOR_0"] = glb.add_colors(std::vector(count, image::Rgba{255, 255, 255, 255}));
        attributes["COLOR_1"] = glb.add_colors(primitive.blend_weights);
    }
    if (deformation.joints) {
        attributes["JOINTS_0"] = glb.add_values(primitive.joints, "VEC4", Target::vertices, Component::u8);
        attributes["WEIGHTS_0"] = glb.add_values(primitive.joint_weights, "VEC4", Target::vertices);
    }
    json["indices"] = glb.add_indices(primitive.indices, count);
    if (!deformation.morphs) return json;
    for (const auto& morph : primitive.morphs) {
        auto& target = json["targets"].emplace_back();
        target["POSITION"] = glb.add_sparse(morph.vertices, morph.positions, count);
        target["NORMAL"] = glb.add_sparse(morph.vertices, morph.normals, count);
    }
    return json;
}

void add_slot(GlbBuilder& glb, const std::string& name) {
    Json json;
    json["name"] = name;
    json["pbrMetallicRoughness"]["metallicFactor"] = 0;
    glb.add("materials", std::move(json));
}

}  // namespace dh::gltf
