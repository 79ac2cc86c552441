#include "platforms/unity/package.hpp"

namespace dh::unity {

namespace {

constexpr std::string_view vrchat_toon_lit = "affc81f3d164d734d8f13053effb1c5c";

/// A material's textures, numbers and colours by their names. Shaders agree on few of those.
class Properties {
public:
    explicit Properties(const Json& material) {
        for (const auto& list : member(material, "m_SavedProperties")) {
            for (const auto& entry : list) {
                if (entry.contains("first")) {
                    values_[text_in(member(entry["first"], "name"))] = member(entry, "second");
                } else if (entry.is_object()) {
                    values_.update(entry);
                }
            }
        }
    }

    /// The first that is set.
    [[nodiscard]] const Json& operator()(std::initializer_list<const char*> names) const {
        for (const auto* name : names) {
            const auto& value = member(values_, name);
            if (!value.is_null() && (!value.contains("m_Texture") || id_of(value["m_Texture"]) != 0)) return value;
        }
        return member(values_, "");
    }

private:
    Json values_ = Json::object();
};

avatar::AlphaMode alpha_of(const Json& material, const Properties& properties) {
    const float queue = number_of(member(material, "m_CustomRenderQueue"), -1);
    const auto tag = text_in(member(member(material, "stringTagMap"), "RenderType"));
    const float mode = number_of(properties({"_TransparentMode", "_Mode"}));
    const auto says = [&](std::initializer_list<const char*> names) { return number_of(properties(names)) == 1; };
    if (tag == "TransparentCutout" || mode == 1 || says({"_AlphaClip"}) || (queue >= 2450 && queue < 2460))
        return avatar::AlphaMode::mask;
    return tag == "Transparent" || mode == 2 || mode == 3 || says({"_Surface"}) || queue > 2500
               ? avatar::AlphaMode::blend
               : avatar::AlphaMode::opaque;
}

}  // namespace

avatar::Material read_material(const Asset& asset, const Package& package) {
    const auto documents = read_documents(asset.content);
    const auto document = std::ranges::find(documents, "Material", &Document::kind);
    if (document == documents.end()) throw Error{Code::wrong_format, "{} holds no material.", asset.path};
    const Properties properties{document->values};
    const auto texture = [&](const Json& slot) {
        const auto* picture = asset_of(package, member(slot, "m_Texture"));
        if (picture != nullptr) return avatar::texture_of(picture->content);
        return slot.is_null()
                   ? avatar::Texture{}
                   : avatar::missing_texture(fmt::format("A texture of {} is not in the package.", asset.path));
    };
    const auto& color = properties({"_MainTex", "_BaseMap", "_BaseColorMap"});
    avatar::Material material{text_in(member(document->values, "m_Name")), texture(color)};
    if (number_of(properties({"_UseBumpMap"}), 1) != 0)
        material.normal = texture(properties({"_BumpMap", "_NormalMap"}));
    material.tint = avatar::linear_tint(vector_of(properties({"_Color", "_BaseColor"}), Vec4{1}));
    const auto shader = text_in(member(member(document->values, "m_Shader"), "guid"));
    // A material keeps the values of shaders that it had before. VRChat's Toon Lit has no colour, and nobody blacks out
    // a texture.
    if (shader == vrchat_toon_lit || (material.color && Vec3{material.tint} == Vec3{0})) material.tint = Vec4{1};
    const auto keywords =
        compact_json({member(document->values, "m_ShaderKeywords"), member(document->values, "m_ValidKeywords")});
    if (number_of(properties({"_UseEmission", "_EnableEmission"}), !keywords.contains("_EMISSION") ? 0 : 1) != 0) {
        material.emission_map = texture(properties({"_EmissionMap"}));
        material.emission = avatar::linear_tint(vector_of(properties({"_EmissionColor"})));
    }
    material.alpha = alpha_of(document->values, properties);
    material.cutoff = number_of(properties({"_Cutoff"}), material.cutoff);
    material.is_two_sided = number_of(properties({"_Cull", "_Culling", "_CullMode"}), 2) == 0;
    // Unity's own shaders have such a GUID. An avatar's others are nearly always toon shaders.
    material.shading = shader.starts_with("0000000000000000") ? avatar::Shading::lit : avatar::Shading::toon;
    material.roughness = 1 - number_of(properties({"_Glossiness", "_Smoothness"}));
    // Its V runs upwards.
    const auto scale = vector_of(member(color, "m_Scale"), Vec4{1});
    const auto offset = vector_of(member(color, "m_Offset"));
    material.uv_offset = {offset.x, 1 - scale.y - offset.y};
    material.uv_u.x = scale.x;
    material.uv_v.y = scale.y;
    return material;
}

}  // namespace dh::unity
