#include "platforms/gltf/block_mesh.hpp"

#include "core/image/channels.hpp"
#include "platforms/gltf/glb_builder.hpp"

namespace dh::gltf {

namespace {

std::size_t add_block_material(GlbBuilder& glb, const voxels::MeshPart& part) {
    constexpr int nearest = 9728;
    constexpr int nearest_between_mips = 9986;
    Json material{{"name", part.name}};
    auto& surface = material["pbrMetallicRoughness"] = {{"metallicFactor", 0}};
    if (part.texture.empty()) {
        const auto light = image::light_of(image::pixel_of(part.color));
        surface["baseColorFactor"] = {short_number(light.r), short_number(light.g), short_number(light.b),
                                      part.is_clear ? 0.6 : 1};
    } else {
        const auto image = glb.add_png({Buffer{part.texture}, part.name}, part.name);
        if (image == 0) glb.add("samplers", {{"magFilter", nearest}, {"minFilter", nearest_between_mips}});
        surface["baseColorTexture"]["index"] = glb.add("textures", {{"source", image}, {"sampler", 0}});
    }
    if (part.is_clear || !part.texture.empty()) material["alphaMode"] = part.is_clear ? "BLEND" : "MASK";
    return glb.add("materials", std::move(material));
}

}  // namespace

Buffer write_block_glb(std::span<const voxels::MeshPart> parts, std::string_view name) {
    GlbBuilder glb;
    Json mesh{{"name", name}};
    for (const auto& part : parts) {
        if (part.positions.empty()) continue;
        std::vector<std::uint32_t> indices;
        for (std::uint32_t first = 0; first < part.positions.size(); first += 4)
            indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
        auto& primitive = mesh["primitives"].emplace_back();
        primitive["attributes"]["POSITION"] = glb.add_positions(part.positions);
        primitive["attributes"]["NORMAL"] = glb.add_values(part.normals, "VEC3", Target::vertices);
        if (!part.texture.empty())
            primitive["attributes"]["TEXCOORD_0"] = glb.add_values(part.uvs, "VEC2", Target::vertices);
        primitive["indices"] = glb.add_indices(indices, part.positions.size());
        primitive["material"] = add_block_material(glb, part);
    }
    const auto node = glb.add("nodes", {{"name", name}, {"mesh", glb.add("meshes", std::move(mesh))}});
    return std::move(glb).finish(name, {node}).read_all();
}

}  // namespace dh::gltf
