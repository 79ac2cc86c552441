// dhd-assimp <model> <out.glb>: reads with assimp, in a process of its own so that a crash costs one job. The GLB is
// only for our own reader.
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <bit>
#include <cstdio>

#include "core/base/byte_reader.hpp"
#include "core/image/color.hpp"
#include "core/os/process.hpp"
#include "platforms/gltf/glb_builder.hpp"

namespace dh::daemon::tools {

namespace {

using gltf::Target;

Vec3 vector_of(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

std::array<float, 16> columns_of(aiMatrix4x4 matrix) {
    return std::bit_cast<std::array<float, 16>>(matrix.Transpose());
}

/// assimp drops the weight that a shape rests at, so it is taken from a binary FBX's own bytes. Of shapes with one
/// name, the least counts.
std::map<std::string_view, double> shape_weights_in(std::string_view file) {
    using namespace std::string_view_literals;
    constexpr auto channel = "\0\1SubDeformerS\x11\0\0\0BlendShapeChannel"sv;
    constexpr auto key = "\rDeformPercentD"sv;
    std::map<std::string_view, double> weights;
    for (auto at = file.find(channel); at != std::string_view::npos; at = file.find(channel, at + 1)) {
        const auto start = file.rfind('\0', at - 1) + 1;
        const auto value = file.substr(at, 1024).find(key);
        if (value == std::string_view::npos) continue;
        const double weight = ByteReader{bytes_of(file), "it"}.seek(at + value + key.size()).read<double>() / 100;
        auto& least = weights.try_emplace(file.substr(start, at - start), weight).first->second;
        least = std::min(least, weight);
    }
    return weights;
}

class SceneWriter {
public:
    SceneWriter(const aiScene& scene, Bytes file) : scene_(scene), weights_(shape_weights_in(chars_of(file))) {}

    archive::Blob write() && {
        for (const auto* material : std::span{scene_.mMaterials, scene_.mNumMaterials}) add_material(*material);
        add_node(*scene_.mRootNode);
        for (const auto& [node, index] : with_meshes_) add_meshes(*node, index);
        return std::move(glb_).finish("scene", {0});
    }

private:
    std::size_t add_node(const aiNode& node) {
        const auto index =
            glb_.add("nodes", {{"name", node.mName.C_Str()}, {"matrix", columns_of(node.mTransformation)}});
        // A mesh may share its name with a bone.
        if (node.mNumMeshes == 0 || !by_name_.contains(node.mName.C_Str())) by_name_[node.mName.C_Str()] = index;
        if (node.mNumMeshes > 0) with_meshes_.emplace_back(&node, index);
        for (const auto* child : std::span{node.mChildren, node.mNumChildren}) {
            const auto added = add_node(*child);
            glb_.at("nodes", index)["children"].push_back(added);
        }
        return index;
    }

    Json add_texture(const aiMaterial& material, std::initializer_list<aiTextureType> kinds) {
        for (aiString path; const auto kind : kinds) {
            if (material.GetTexture(kind, 0, &path) != AI_SUCCESS) continue;
            const auto [entry, is_new] = textures_.try_emplace(path.C_Str());
            if (const auto* own = scene_.GetEmbeddedTexture(path.C_Str()); is_new)
                entry->second = glb_.add(
                    "textures",
                    {{"source", own != nullptr && own->mHeight == 0 && own->mWidth > 0
                                    ? glb_.add_png({Buffer{Bytes{&own->pcData->b, own->mWidth}}, ""}, path.C_Str())
                                    : glb_.add("images", {{"uri", path.C_Str()}})}});
            return {{"index", entry->second}};
        }
        return nullptr;
    }

    void add_material(const aiMaterial& material) {
        const auto texture = add_texture(material, {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR});
        aiColor3D color{1};
        float opacity = 1;
        // A texture takes the colour's place.
        if (texture.is_null()) material.Get(AI_MATKEY_COLOR_DIFFUSE, color);
        material.Get(AI_MATKEY_OPACITY, opacity);
        // Exporters disagree on which end is clear, and nothing is meant to be unseen.
        const bool is_blended = opacity > 0.01F && opacity < 0.99F;
        glb_.add("materials",
                 {{"name", material.GetName().C_Str()},
                  {"alphaMode", is_blended                                            ? "BLEND"
                                : material.GetTextureCount(aiTextureType_OPACITY) > 0 ? "MASK"
                                                                                      : "OPAQUE"},
                  {"normalTexture", add_texture(material, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA})},
                  {"pbrMetallicRoughness",
                   {{"baseColorTexture", texture},
                    {"baseColorFactor", {color.r, color.g, color.b, is_blended ? opacity : 1}}}}});
    }

    void add_weights(const aiMesh& mesh, Json& attributes, Json& skin, std::vector<std::array<float, 16>>& binds) {
        std::vector<std::array<std::uint32_t, 4>> joints(mesh.mNumVertices);
        std::vector<std::array<float, 4>> weights(mesh.mNumVertices);
        for (const auto* bone : std::span{mesh.mBones, mesh.mNumBones}) {
            for (const auto& [vertex, weight] : std::span{bone->mWeights, bone->mNumWeights}) {
                const auto lightest = std::ranges::min_element(weights.at(vertex));
                if (weight <= *lightest) continue;
                *lightest = weight;
                joints[vertex][lightest - weights[vertex].begin()] = static_cast<std::uint32_t>(binds.size());
            }
            skin["joints"].push_back(by_name_.at(bone->mName.C_Str()));
            binds.push_back(columns_of(bone->mOffsetMatrix));
        }
        attributes["JOINTS_0"] = glb_.add_values(joints, "VEC4", Target::vertices, gltf::Component::u32);
        attributes["WEIGHTS_0"] = glb_.add_values(weights, "VEC4", Target::vertices);
    }

    Json add_shape(const aiMesh& mesh, const aiAnimMesh& shape) {
        std::vector<std::uint32_t> moved;
        std::vector<Vec3> moves;
        for (std::uint32_t vertex = 0; shape.HasPositions() && vertex < mesh.mNumVertices; ++vertex) {
            if (shape.mVertices[vertex] == mesh.mVertices[vertex]) continue;
            moved.push_back(vertex);
            moves.push_back(vector_of(shape.mVertices[vertex] - mesh.mVertices[vertex]));
        }
        return moved.empty()
                   ? Json::object()
                   : Json{{"POSITION", glb_.add_sparse(std::move(moved), std::move(moves), mesh.mNumVertices)}};
    }

    Json add_primitive(const aiMesh& mesh) {
        const auto add_vectors = [&](const aiVector3D* first) {
            return glb_.add_values(std::vector(first, first + mesh.mNumVertices), "VEC3", Target::vertices);
        };
        std::vector<std::uint32_t> corners;
        for (const auto& face : std::span{mesh.mFaces, mesh.mNumFaces}) {
            if (face.mNumIndices == 3) corners.insert(corners.end(), face.mIndices, face.mIndices + 3);
        }
        Json primitive{{"material", mesh.mMaterialIndex}, {"indices", glb_.add_indices(corners, mesh.mNumVertices)}};
        primitive["attributes"]["POSITION"] = add_vectors(mesh.mVertices);
        if (mesh.HasNormals()) primitive["attributes"]["NORMAL"] = add_vectors(mesh.mNormals);
        if (mesh.HasVertexColors(0)) {
            std::vector<Vec3> colors;
            for (const auto& color : std::span{mesh.mColors[0], mesh.mNumVertices})
                colors.emplace_back(image::srgb_to_linear(color.r), image::srgb_to_linear(color.g),
                                    image::srgb_to_linear(color.b));
            primitive["attributes"]["COLOR_0"] = glb_.add_values(colors, "VEC3", Target::vertices);
        }
        if (mesh.HasTextureCoords(0)) primitive["attributes"]["TEXCOORD_0"] = add_vectors(mesh.mTextureCoords[0]);
        for (const auto* shape : std::span{mesh.mAnimMeshes, mesh.mNumAnimMeshes})
            primitive["targets"].push_back(add_shape(mesh, *shape));
        return primitive;
    }

    void add_meshes(const aiNode& node, std::size_t index) {
        Json json;
        Json skin;
        std::vector<std::array<float, 16>> binds;
        for (const auto number : std::span{node.mMeshes, node.mNumMeshes}) {
            const auto& mesh = *scene_.mMeshes[number];
            auto& primitive = json["primitives"].emplace_back(add_primitive(mesh));
            if (mesh.HasBones()) add_weights(mesh, primitive["attributes"], skin, binds);
        }
        const auto& first = *scene_.mMeshes[node.mMeshes[0]];
        for (const auto* shape : std::span{first.mAnimMeshes, first.mNumAnimMeshes}) {
            const std::string_view name = shape->mName.C_Str();
            // Some versions give a name twice, around a dot.
            const auto half = name.substr(0, name.size() / 2);
            const auto own = name == fmt::format("{0}.{0}", half) ? half : name;
            json["extras"]["targetNames"].push_back(own);
            json["weights"].push_back(weights_.contains(own) ? weights_.at(own) : 0);
        }
        glb_.at("nodes", index)["mesh"] = glb_.add("meshes", json);
        if (binds.empty()) return;
        skin["inverseBindMatrices"] = glb_.add_values(binds, "MAT4", Target::none);
        glb_.at("nodes", index)["skin"] = glb_.add("skins", skin);
    }

    const aiScene& scene_;
    std::map<std::string_view, double> weights_;
    gltf::GlbBuilder glb_;
    std::map<std::string, std::size_t> by_name_;
    std::map<std::string, std::size_t> textures_;
    std::vector<std::pair<const aiNode*, std::size_t>> with_meshes_;
};

/// Maya links a constraint's property to an object, "PO", and assimp refuses the whole FBX for it. It passes over "PP".
void hide_constraint_links(Buffer& file) {
    using namespace std::string_view_literals;
    for (const auto link : {"\1CS\2\0\0\0PO"sv, R"(C: "PO)"sv}) {
        for (auto at = chars_of(file).find(link); at != std::string_view::npos; at = chars_of(file).find(link, at))
            file.data()[at + link.size() - 1] = 'P';
    }
}

void convert(const Path& model, const Path& out) {
    Assimp::Importer importer;
    for (const auto* unwanted :
         {AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
          AI_CONFIG_IMPORT_FBX_READ_LIGHTS, AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES})
        importer.SetPropertyBool(unwanted, false);
    // From memory, so that it opens no file that the model names.
    auto bytes = os::read_file(model);
    hide_constraint_links(bytes);
    const auto* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(),
                                                    aiProcess_Triangulate | aiProcess_FlipUVs | aiProcess_GlobalScale,
                                                    to_text(model.extension()).substr(1).c_str());
    if (scene == nullptr) throw Error{Code::file_damaged, "{}", importer.GetErrorString()};
    os::write_file(out, SceneWriter{*scene, bytes}.write().read_all());
}

}  // namespace

}  // namespace dh::daemon::tools

int main(int argc, char** argv) {
    try {
        const auto words = dh::os::arguments(argc, argv);
        dh::daemon::tools::convert(dh::to_path(words.at(0)), dh::to_path(words.at(1)));
        return 0;
    } catch (const std::exception& error) {
        std::puts(error.what());
        return 1;
    }
}
