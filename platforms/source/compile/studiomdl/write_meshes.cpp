#include <algorithm>

#include "core/base/error.hpp"
#include "platforms/source/compile/studiomdl/qc_writer.hpp"

namespace dh::source::compile {

namespace {

std::string smd_corner(const studio::Vertex& vertex, const Transform& turn) {
    auto text = fmt::format("{} {} {} {:f} {:f} {}", vertex.bones[0], numbers(turn * vertex.position),
                            numbers(turn.rotation * vertex.normal), vertex.uv.x, 1 - vertex.uv.y, vertex.bone_count);
    for (std::size_t slot = 0; slot < vertex.bone_count; ++slot)
        fmt::format_to(std::back_inserter(text), " {} {:f}", vertex.bones[slot], vertex.weights[slot]);
    return text + '\n';
}

bool has_face(const SubModel& choice) {
    return !choice.eyeballs.empty() ||
           std::ranges::any_of(choice.meshes, [](const Mesh& mesh) { return !mesh.flexes.empty(); });
}

/// A VTA finds its vertices by their places, so those in one place that move differently are parted by a hair.
SubModel with_flexed_vertices_apart(SubModel model) {
    constexpr float hair = 2e-4F;
    std::map<std::array<float, 3>, std::vector<std::size_t>> moves_at;
    for (auto& mesh : model.meshes) {
        const auto moves = moves_of_vertices(mesh);
        for (auto move = moves.begin(); auto& vertex : mesh.vertices) {
            const auto place = glm::round(vertex.position / hair);
            auto& seen = moves_at[{place.x, place.y, place.z}];
            if (!std::ranges::contains(seen, *move)) seen.push_back(*move);
            vertex.position.z += hair * static_cast<float>(std::ranges::find(seen, *move++) - seen.begin());
        }
    }
    return model;
}

class BodyWriter {
public:
    explicit BodyWriter(QcWriter& qc) : qc_(qc), replacements_(qc.model.lod_distances.size()) {}

    void add(const BodyPart& part) {
        const auto& first = part.choices.front();
        if (part.choices.size() == 1 && !first.meshes.empty() && (has_face(first) || owes_declarations_)) {
            const auto face = with_flexed_vertices_apart(first);
            qc_.line("$model {} {} {{", in_quotes(part.name), add_choice(face));
            write_face(qc_, face, std::exchange(owes_declarations_, false));
        } else {
            qc_.line("$bodygroup {}\n{{", in_quotes(part.name));
            for (const auto& choice : part.choices) {
                if (has_face(choice))
                    throw Error{Code::file_damaged, "A QC cannot give flexes to a choice of the body group {}.",
                                part.name};
                qc_.line("\t{}", choice.meshes.empty() ? "blank" : "studio " + add_choice(choice));
            }
        }
        qc_.line("}}");
    }

    void finish() {
        for (std::size_t lod = 1; lod < replacements_.size(); ++lod)
            qc_.line("$lod {:f}\n{{\n{}}}", qc_.model.lod_distances[lod], replacements_[lod]);
    }

private:
    std::string add_choice(const SubModel& choice) {
        auto path = qc_.add_file("", choice.name, ".smd", smd_of_meshes(qc_, choice.meshes, 0));
        for (std::size_t lod = 1; lod < replacements_.size(); ++lod) {
            const auto all = [&](auto holds) { return std::ranges::all_of(choice.meshes, holds); };
            if (all([&](const Mesh& mesh) { return mesh.triangles[lod] == mesh.triangles[0]; })) continue;
            replacements_[lod] += all([&](const Mesh& mesh) { return mesh.triangles[lod].empty(); })
                                      ? fmt::format("\tremovemodel {}\n", path)
                                      : fmt::format("\treplacemodel {} {}\n", path,
                                                    qc_.add_file(fmt::format("lod{}/", lod), choice.name, ".smd",
                                                                 smd_of_meshes(qc_, choice.meshes, lod)));
        }
        return path;
    }

    QcWriter& qc_;
    std::vector<std::string> replacements_;
    bool owes_declarations_ = !qc_.model.flex_names.empty() || !qc_.model.controllers.empty();
};

}  // namespace

std::string smd_of_poses(std::span<const Bone> bones, std::span<const std::vector<Transform>> frames) {
    std::string text = "version 1\nnodes\n";
    const auto out = std::back_inserter(text);
    for (std::size_t bone = 0; bone < bones.size(); ++bone)
        fmt::format_to(out, "{} {} {}\n", bone, in_quotes(bones[bone].name), bones[bone].parent);
    text += "end\nskeleton\n";
    for (std::size_t frame = 0; frame < std::max<std::size_t>(frames.size(), 1); ++frame) {
        fmt::format_to(out, "time {}\n", frame);
        for (std::size_t bone = 0; bone < bones.size(); ++bone)
            fmt::format_to(out, "{} {} {}\n", bone,
                           numbers(frames.empty() ? bones[bone].position : frames[frame][bone].position),
                           numbers(frames.empty() ? bones[bone].angles : euler_angles(frames[frame][bone].rotation)));
    }
    return text + "end\n";
}

std::string smd_of_meshes(const QcWriter& qc, std::span<const Mesh> meshes, std::size_t lod) {
    auto text = smd_of_poses(qc.model.bones) + "triangles\n";
    for (const auto& mesh : meshes) {
        // A compiler drops the ending, so that a name with a dot of its own stays whole.
        const auto material = (mesh.material < 0 ? "phy" : qc.model.materials[mesh.material]) + ".bmp\n";
        std::vector<std::string> corners(mesh.vertices.size());
        for (auto rest = std::span{mesh.triangles[lod]}; !rest.empty(); rest = rest.subspan(3)) {
            text += material;
            for (const auto corner : {rest[0], rest[2], rest[1]}) {
                if (corners[corner].empty()) corners[corner] = smd_corner(mesh.vertices[corner], qc.to_source());
                text += corners[corner];
            }
        }
    }
    return text + "end\n";
}

void write_body_commands(QcWriter& qc) {
    BodyWriter writer{qc};
    for (const auto& part : qc.model.body_parts) writer.add(part);
    writer.finish();
    if (qc.model.skins.size() < 2) return;
    qc.line("$texturegroup \"skinfamilies\"\n{{");
    for (const auto& skin : qc.model.skins) {
        std::string row;
        for (const auto material : skin) row += in_quotes(qc.model.materials[material]) + ' ';
        qc.line("\t{{ {}}}", row);
    }
    qc.line("}}");
}

}  // namespace dh::source::compile
