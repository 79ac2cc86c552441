#include "platforms/gltf/read/document.hpp"
#include "platforms/gltf/read/read_avatar.hpp"

namespace dh::gltf {

namespace {

class MaterialReader {
public:
    explicit MaterialReader(const Document& document) : document_(document) {}

    avatar::Material read(const Json& json) {
        avatar::Material material{json.value("name", "material")};
        auto surface = json.value("pbrMetallicRoughness", Json::object());
        if (const auto& older = extension(json, "KHR_materials_pbrSpecularGlossiness"); !older.is_null())
            surface = {{"baseColorTexture", member(older, "diffuseTexture")},
                       {"baseColorFactor", member(older, "diffuseFactor")},
                       {"roughnessFactor", 1 - older.value("glossinessFactor", 1.0F)}};
        material.color = texture(member(surface, "baseColorTexture"));
        material.normal = texture(member(json, "normalTexture"));
        material.roughness_map = avatar::channel_of(texture(member(surface, "metallicRoughnessTexture")), 1);
        material.tint = vector_in(member(surface, "baseColorFactor"), Vec4{1});
        material.emission_map = texture(member(json, "emissiveTexture"));
        material.emission = vector_in(member(json, "emissiveFactor"));
        material.roughness = surface.value("roughnessFactor", 1.0F);
        const auto mode = lower(json.value("alphaMode", ""));
        material.alpha = mode == "mask"    ? avatar::AlphaMode::mask
                         : mode == "blend" ? avatar::AlphaMode::blend
                                           : avatar::AlphaMode::opaque;
        material.cutoff = json.value("alphaCutoff", material.cutoff);
        material.is_two_sided = json.value("doubleSided", false);
        material.is_glass = member(extension(json, "KHR_materials_transmission"), "transmissionFactor") > 0.5;
        if (!extension(json, "KHR_materials_unlit").is_null()) material.shading = avatar::Shading::unlit;
        if (!extension(json, "VRMC_materials_mtoon").is_null()) material.shading = avatar::Shading::toon;
        if (const auto& move = extension(member(surface, "baseColorTexture"), "KHR_texture_transform");
            !move.is_null()) {
            const float angle = move.value("rotation", 0.0F);
            const auto scale = vector_in(member(move, "scale"), Vec4{1});
            material.uv_offset = vector_in(member(move, "offset"));
            material.uv_u = scale.x * Vec2{std::cos(angle), -std::sin(angle)};
            material.uv_v = scale.y * Vec2{std::sin(angle), std::cos(angle)};
        }
        return material;
    }

private:
    avatar::Texture texture(const Json& use) {
        try {
            return member(use, "index").is_number_unsigned() ? find_texture(use) : avatar::Texture{};
        } catch (const Error& error) {
            if (Warnings::concerns_whole_job(error.code())) throw;
            return avatar::missing_texture(error.what());
        }
    }

    avatar::Texture find_texture(const Json& use) {
        const auto& json = document_.item("textures", use.at("index"));
        if (!json.contains("source"))
            return avatar::missing_texture(document_.name() +
                                           " has textures only as WebP or KTX2; export it with PNG or JPEG.");
        auto& picture = pictures_[document_.checked("images", json["source"])];
        if (!picture) {
            const auto file = document_.image(json["source"]);
            picture = file ? avatar::texture_of(*file)
                           : avatar::missing_texture(fmt::format(
                                 "The texture {} is not beside {}.",
                                 document_.item("images", json["source"]).value("uri", ""), document_.name()));
        }
        auto texture = picture;
        const auto sampler = json.contains("sampler") ? document_.item("samplers", json["sampler"]) : Json::object();
        const auto& wrap = member(sampler, "wrapS");
        texture.wrap = wrap == 33648                                       ? image::Wrap::mirror
                       : wrap == 33071 && member(sampler, "wrapT") == wrap ? image::Wrap::clamp
                                                                           : image::Wrap::repeat;
        texture.is_point_sampled = member(sampler, "magFilter") == 9728;
        return texture;
    }

    const Document& document_;
    std::map<std::size_t, avatar::Texture> pictures_;
};

}  // namespace

std::vector<avatar::Material> read_materials(const Document& document) {
    MaterialReader reader{document};
    std::vector<avatar::Material> materials;
    for (const auto& json : document.list("materials")) materials.push_back(reader.read(json));
    materials.push_back({"default"});
    return materials;
}

}  // namespace dh::gltf
