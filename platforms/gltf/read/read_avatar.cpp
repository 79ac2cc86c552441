#include "platforms/gltf/read/read_avatar.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <numeric>

#include "core/base/parallel.hpp"
#include "platforms/gltf/read/document.hpp"

namespace dh::gltf {

namespace {

using avatar::Mat4;
using avatar::NodeId;

constexpr std::size_t max_avatar_vertices = 16 << 20;

Mat4 local_matrix(const Json& node) {
    if (node.contains("matrix")) return glm::make_mat4(node["matrix"].get<std::array<float, 16>>().data());
    const auto turn = vector_in(member(node, "rotation"), {0, 0, 0, 1});
    return glm::translate(Mat4{1}, Vec3{vector_in(member(node, "translation"))}) *
           glm::scale(glm::mat4_cast(unit_rotation(from_xyzw(turn))), Vec3{vector_in(member(node, "scale"), Vec4{1})});
}

std::vector<avatar::Node> read_nodes(const Document& document) {
    const auto& list = document.list("nodes");
    if (list.size() > avatar::max_nodes)
        throw Error{Code::limit_exceeded, "{} passes the limit of {} nodes.", document.name(), avatar::max_nodes};
    std::vector<avatar::Node> nodes(list.size());
    std::vector<Mat4> locals;
    for (NodeId node = 0; node < nodes.size(); ++node) {
        nodes[node].name = list.at(node).value("name", fmt::format("node{}", node));
        locals.push_back(local_matrix(list[node]));
        for (const auto& child : member(list[node], "children")) nodes[document.checked("nodes", child)].parent = node;
    }
    for (NodeId node = 0; node < nodes.size(); ++node) {
        std::size_t depth = 0;
        for (std::optional at = node; at; at = nodes[*at].parent) {
            if (++depth > avatar::max_depth) document.fail("its nodes form a cycle, or nest too deeply");
            nodes[node].world = locals[*at] * nodes[node].world;
        }
        if (!std::isfinite(glm::determinant(nodes[node].world) + glm::length(nodes[node].position())))
            document.fail("a node is out of all reach");
    }
    return nodes;
}

std::vector<std::uint32_t> read_triangles(const Document& document, const Json& primitive, std::size_t vertices) {
    std::vector<std::uint32_t> corners(vertices);
    std::ranges::iota(corners, 0);
    if (primitive.contains("indices")) corners = document.whole_numbers(primitive["indices"], 1);
    if (std::ranges::any_of(corners, [&](auto corner) { return corner >= vertices; }))
        document.fail("a triangle names a vertex that is not there");
    const auto mode = document.whole(primitive, "mode", 4);
    if (mode == 4) return {corners.begin(), corners.end() - std::ssize(corners) % 3};
    std::vector<std::uint32_t> triangles;
    for (std::size_t last = 2; (mode == 5 || mode == 6) && last < corners.size(); ++last) {
        const auto odd = mode == 5 ? last % 2 : 0;
        triangles.insert(triangles.end(),
                         {corners[mode == 5 ? last - 2 + odd : 0], corners[last - 1 - odd], corners[last]});
    }
    return triangles;
}

void add_smooth_normals(avatar::Part& part) {
    for (auto rest = std::span{part.triangles}; !rest.empty(); rest = rest.subspan(3)) {
        const auto at = [&](int corner) { return part.vertices[rest[corner]].position; };
        const auto normal = triangle_normal(at(0), at(1), at(2));
        for (const auto corner : rest.first(3)) part.vertices[corner].normal += normal;
    }
    for (auto& vertex : part.vertices) vertex.normal = direction_or(vertex.normal, {0, 1, 0});
}

/// Some exporters write -1 for none.
bool has_attribute(const Json& owner, std::string_view name) {
    return member(owner, name).is_number_unsigned();
}

/// One primitive of one node.
class PartReader {
public:
    PartReader(const Document& document, const avatar::Avatar& avatar, NodeId node, const Json& primitive)
        : document_(document), avatar_(avatar), node_(node), primitive_(primitive) {}

    avatar::Part read(std::size_t shapes) && {
        const auto& material = member(primitive_, "material");
        part_.material = material.is_null() ? avatar_.materials.size() - 1 : document_.checked("materials", material);
        const auto positions = document_.numbers(attributes_.at("POSITION"), 3);
        part_.vertices.resize(positions.size() / 3, {.nodes = {static_cast<std::uint32_t>(node_)}});
        const auto normals = attribute(attributes_, "NORMAL", 3);
        const auto uvs = attribute(attributes_, fmt::format("TEXCOORD_{}", uv_set()), 2);
        for (std::size_t at = 0; auto& vertex : part_.vertices) {
            vertex.position = glm::make_vec3(&positions[3 * at]);
            vertex.normal = glm::make_vec3(&normals[3 * at]);
            vertex.uv = glm::clamp(glm::make_vec2(&uvs[2 * at++]), -1e6F, 1e6F);
        }
        const auto colors =
            has_attribute(attributes_, "COLOR_0") ? attribute(attributes_, "COLOR_0", 3) : std::vector<float>{};
        for (std::size_t at = 0; at < colors.size(); at += 3) part_.colors.push_back(glm::make_vec3(&colors[at]));
        part_.triangles = read_triangles(document_, primitive_, part_.vertices.size());
        if (!has_attribute(attributes_, "NORMAL")) add_smooth_normals(part_);
        for (const auto& target : member(primitive_, "targets")) part_.shapes.push_back(read_shape(target));
        part_.shapes.resize(shapes);
        avatar::deform(part_, read_skin());
        return std::move(part_);
    }

private:
    [[nodiscard]] std::vector<float> attribute(const Json& owner, const std::string& name, std::size_t width) const {
        auto values = has_attribute(owner, name) ? document_.numbers(member(owner, name), width) : std::vector<float>{};
        values.resize(part_.vertices.size() * width);
        return values;
    }

    [[nodiscard]] std::uint32_t uv_set() const {
        if (member(primitive_, "material").is_null()) return 0;
        const auto& texture =
            member(member(document_.list("materials")[part_.material], "pbrMetallicRoughness"), "baseColorTexture");
        return texture.is_null() ? 0 : document_.whole(texture, "texCoord", 0);
    }

    [[nodiscard]] std::vector<avatar::Delta> read_shape(const Json& target) const {
        const auto positions = attribute(target, "POSITION", 3);
        const auto normals = attribute(target, "NORMAL", 3);
        std::vector<avatar::Delta> deltas;
        for (std::size_t vertex = 0; vertex < part_.vertices.size(); ++vertex) {
            const avatar::Delta delta{static_cast<std::uint32_t>(vertex), glm::make_vec3(&positions[3 * vertex]),
                                      glm::make_vec3(&normals[3 * vertex])};
            if (delta.position != Vec3{0}) deltas.push_back(delta);
        }
        return deltas;
    }

    /// Each vertex gets its four heaviest joints, heaviest first.
    void read_weights(std::size_t joint_count) {
        for (auto& vertex : part_.vertices) vertex.weights = Vec4{0};
        for (int set = 0; has_attribute(attributes_, fmt::format("JOINTS_{}", set)); ++set) {
            const auto joints = document_.whole_numbers(member(attributes_, fmt::format("JOINTS_{}", set)), 4);
            const auto weights = attribute(attributes_, fmt::format("WEIGHTS_{}", set), 4);
            for (std::size_t at = 0; at < std::min(joints.size(), weights.size()); ++at) {
                if (weights[at] > 0 && joints[at] >= joint_count)
                    document_.fail("a vertex names a joint that is not there");
                auto& vertex = part_.vertices[at / 4];
                auto [joint, weight] = std::pair{joints[at], weights[at]};
                for (int slot = 0; slot < 4; ++slot) {
                    if (weight <= vertex.weights[slot]) continue;
                    std::swap(weight, vertex.weights[slot]);
                    std::swap(joint, vertex.nodes[slot]);
                }
            }
        }
    }

    /// Gives what takes each vertex to where it rests.
    std::vector<Mat4> read_skin() {
        std::vector matrices(part_.vertices.size(), avatar_.nodes[node_].world);
        const auto& index = member(document_.list("nodes")[node_], "skin");
        if (index.is_null() || !has_attribute(attributes_, "JOINTS_0")) return matrices;
        const auto& skin = document_.item("skins", index);
        const auto binds = skin.contains("inverseBindMatrices") ? document_.numbers(skin["inverseBindMatrices"], 16)
                                                                : std::vector<float>{};
        std::vector<std::pair<std::uint32_t, Mat4>> joints;
        for (const auto& joint : skin.at("joints")) {
            const auto first = 16 * joints.size();
            const auto node = document_.checked("nodes", joint);
            joints.emplace_back(
                node, avatar_.nodes[node].world * (first < binds.size() ? glm::make_mat4(&binds[first]) : Mat4{1}));
        }
        if (joints.empty()) return matrices;
        read_weights(joints.size());
        for (auto matrix = matrices.begin(); auto& vertex : part_.vertices) {
            const float sum = glm::dot(vertex.weights, Vec4{1});
            vertex.weights = std::isnormal(sum) ? vertex.weights / sum : Vec4{1, 0, 0, 0};
            *matrix = Mat4{0};
            for (int slot = 0; slot < 4; ++slot) {
                const auto& [node, move] = joints[sum > 0 && vertex.weights[slot] > 0 ? vertex.nodes[slot] : 0];
                vertex.nodes[slot] = node;
                *matrix += vertex.weights[slot] * move;
            }
            ++matrix;
        }
        return matrices;
    }

    const Document& document_;
    const avatar::Avatar& avatar_;
    NodeId node_;
    const Json& primitive_;
    const Json& attributes_ = primitive_.at("attributes");
    avatar::Part part_;
};

std::vector<avatar::Shape> read_shapes(const Json& node, const Json& mesh) {
    if (mesh.at("primitives").empty()) return {};
    const auto& first = *std::ranges::max_element(mesh["primitives"], {},
                                                  [](const Json& one) { return member(one, "targets").size(); });
    const auto& names =
        member(member(member(mesh, "extras").contains("targetNames") ? mesh : first, "extras"), "targetNames");
    const auto& weights = member(node.contains("weights") ? node : mesh, "weights");
    std::vector<avatar::Shape> shapes(member(first, "targets").size());
    for (std::size_t at = 0; at < shapes.size(); ++at)
        shapes[at] = {
            at < names.size() ? names.at(at).get<std::string>() : fmt::format("{}_{}", mesh.value("name", "shape"), at),
            at < weights.size() ? weights.at(at).get<float>() : 0};
    return shapes;
}

void read_meshes(const Document& document, avatar::Avatar& avatar, const std::stop_token& stop) {
    const auto& scenes = document.list("scenes");
    const auto& roots =
        scenes.empty() ? scenes : member(document.item("scenes", document.json().value("scene", Json(0U))), "nodes");
    std::vector<std::tuple<std::size_t, std::size_t, const Json*>> primitives;
    std::size_t vertices = 0;
    for (NodeId node = 0; node < avatar.nodes.size(); ++node) {
        const auto& json = document.list("nodes")[node];
        if (!json.contains("mesh") ||
            (!roots.empty() && !std::ranges::contains(roots, Json(avatar.lineage(node).back()))))
            continue;
        const auto& mesh = document.item("meshes", json["mesh"]);
        auto& added = avatar.meshes.emplace_back(avatar::Mesh{node, {}, read_shapes(json, mesh)});
        for (const auto& primitive : mesh.at("primitives")) {
            vertices += document.whole(document.item("accessors", primitive.at("attributes").at("POSITION")), "count");
            if (vertices > max_avatar_vertices)
                throw Error{Code::limit_exceeded, "{} passes the limit of {} vertices.", document.name(),
                            max_avatar_vertices};
            primitives.emplace_back(avatar.meshes.size() - 1, added.parts.size(), &primitive);
            added.parts.emplace_back();
        }
    }
    parallel_for(primitives.size(), [&](std::size_t index) {
        throw_if_canceled(stop);
        const auto [number, part, primitive] = primitives[index];
        auto& mesh = avatar.meshes[number];
        mesh.parts[part] = PartReader{document, avatar, mesh.node, *primitive}.read(mesh.shapes.size());
    });
}

}  // namespace

avatar::Avatar read_avatar(const archive::Blob& file, const avatar::FindFile& beside, const std::stop_token& stop) {
    avatar::Avatar avatar;
    avatar::within_file(last_name(file.name()), [&] {
        const Document document{file, beside};
        avatar.nodes = read_nodes(document);
        avatar.materials = read_materials(document);
        read_meshes(document, avatar, stop);
        if (const auto& notice = member(document.list("asset"), "copyright"); notice.is_string())
            avatar.licence["copyright"] = notice;
        read_vrm(document, avatar);
    });
    return avatar;
}

}  // namespace dh::gltf
