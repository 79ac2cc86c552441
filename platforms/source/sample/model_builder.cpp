#include "platforms/source/sample/model_builder.hpp"

#include <algorithm>
#include <utility>

#include "core/geometry/hull.hpp"
#include "core/geometry/transform.hpp"
#include "platforms/source/formats/studio/linked_writer.hpp"
#include "platforms/source/formats/units.hpp"

namespace dh::source::sample {

namespace {

using namespace studio;

constexpr float position_step = 1.0F / 128;
constexpr float angle_step = 1.0F / 4096;

Offset add_tracks(LinkedWriter& file, const ModelSource& source, std::span<const std::vector<BonePose>> frames,
                  bool is_delta) {
    const auto start = file.end();
    for (std::size_t bone = 0; bone < source.bones.size(); ++bone) {
        const auto head = file.add(TrackHead{});
        const auto base = is_delta ? BonePose{} : source.bones[bone].pose;
        const std::array lists{file.add(std::array<std::int16_t, 3>{}), file.add(std::array<std::int16_t, 3>{})};
        for (int channel = 0; channel < 6; ++channel) {
            std::vector<std::int16_t> values;
            for (const auto& frame : frames) {
                const auto steps = channel < 3 ? (frame[bone].angles - base.angles) / angle_step
                                               : (frame[bone].position - base.position) / position_step;
                values.push_back(static_cast<std::int16_t>(std::lround(steps[channel % 3])));
            }
            file.set(lists[channel / 3] + 2 * (channel % 3),
                     static_cast<std::int16_t>(file.end() - lists[channel / 3]));
            add_runs(file, values);
        }
        const auto flags = track::angle_runs | track::position_runs | (is_delta ? track::delta : 0);
        const auto next = bone + 1 == source.bones.size() ? 0 : file.end() - head;
        file.set(head, TrackHead{static_cast<std::uint8_t>(bone), static_cast<std::uint8_t>(flags),
                                 static_cast<std::int16_t>(next)});
    }
    return start;
}

/// One solid of one ledge, in the physics engine's meters and axes.
Buffer physics_of(const Box& box) {
    constexpr std::uint32_t ledge_size = 16 + 12 * 16;
    const auto hull = geometry::box_hull(box);
    Buffer file;
    file.put(std::array<std::uint32_t, 5>{16, 0, 1, model_checksum, 36 + 28 + ledge_size + 8 * 16});
    file.put(std::array<std::uint32_t, 9>{0, 0, 0, 0, 0, 0, 0, 0, 36});
    file.put(std::array<std::uint32_t, 7>{0, 28});
    file.put(std::array<std::uint32_t, 4>{ledge_size, 0, 0, 12});
    for (auto rest = std::span{hull.triangles}; !rest.empty(); rest = rest.subspan(3))
        file.put(std::array<std::uint32_t, 4>{0, rest[0], rest[2], rest[1]});
    for (const auto point : hull.points) file.put(Vec4{point.x, -point.z, point.y, 0} * meters_per_unit);
    return file;
}

class ModelBuilder {
public:
    explicit ModelBuilder(const ModelSource& source) : source_(source) {}

    std::map<std::string, Buffer> build(const std::string& stem) && {
        Header header{.version = source_.version, .checksum = model_checksum};
        mdl_.add(header);
        vvd_.add(VvdHeader{});
        header.bones = add_bones();
        header.textures = mdl_.add_table(0, source_.textures, [&](const std::string& name, Offset at) {
            return TextureRecord{mdl_.add_text(name) - at};
        });
        header.texture_folders = mdl_.add_table(0, source_.texture_folders,
                                                [&](const std::string& name, Offset) { return mdl_.add_text(name); });
        header.slot_count = source_.textures.empty() ? 0 : count_of(source_.skins.front());
        header.skins = {count_of(source_.skins), mdl_.end()};
        for (const auto& skin : source_.skins) mdl_.add_bytes(bytes_of(skin));
        header.body_parts = add_body_parts();
        header.animations = mdl_.add_table(0, source_.sequences, [&](const ModelSequence& sequence, Offset at) {
            return add_animation(sequence, at);
        });
        header.sequences = mdl_.add_table(0, source_.sequences, [&](const ModelSequence& sequence, Offset at) {
            return SequenceRecord{
                .name = mdl_.add_text(sequence.name) - at,
                .flags = sequence.flags,
                .blends = mdl_.add(static_cast<std::uint16_t>(&sequence - source_.sequences.data())) - at};
        });
        header.includes = mdl_.add_table(0, source_.includes, [&](const std::string& path, Offset at) {
            return IncludeRecord{.path = mdl_.add_text(path) - at};
        });
        header.block_file = mdl_.add_text(stem + ".ani");
        header.blocks = {count_of(blocks_), mdl_.add_bytes(bytes_of(blocks_))};
        if (source_.solid) {
            header.hull_bounds = {source_.solid->lower, source_.solid->upper};
            header.contents = 1;
        }
        header.size = mdl_.end();
        mdl_.set(0, header);
        vvd_.set(0, VvdHeader{.checksum = model_checksum, .vertex_counts = {vertex_count_}});

        std::map<std::string, Buffer> files;
        files[stem + ".mdl"] = std::move(mdl_.bytes);
        if (blocks_.size() > 1) files[stem + ".ani"] = std::move(ani_.bytes);
        if (source_.solid) files[stem + ".phy"] = physics_of(*source_.solid);
        if (vertex_count_ == 0) return files;
        files[stem + ".vvd"] = std::move(vvd_.bytes);
        files[stem + ".dx90.vtx"] = strips();
        return files;
    }

private:
    Table add_bones() {
        std::vector<Transform> in_model;
        return mdl_.add_table(0, source_.bones, [&](const ModelBone& bone, Offset at) {
            const Transform local{bone.pose.position, Quat{bone.pose.angles}};
            const auto back = in_model.emplace_back(bone.parent < 0 ? local : in_model[bone.parent] * local).inverse();
            const auto rows = glm::transpose(glm::mat3_cast(back.rotation));
            return BoneRecord{
                .name = mdl_.add_text(bone.name) - at,
                .parent = bone.parent,
                .position = local.position,
                .rotation = xyzw_of(local.rotation),
                .angles = bone.pose.angles,
                .position_step = Vec3{position_step},
                .angle_step = Vec3{angle_step},
                .pose_to_bone = {
                    Vec4{rows[0], back.position.x}, {rows[1], back.position.y}, {rows[2], back.position.z}}};
        });
    }

    SubModelRecord add_sub_model(const ModelSource::SubModel& meshes, Offset at, std::size_t number) {
        const auto first = vertex_count_;
        SubModelRecord record{.vertex_bytes_before = first * std::uint32_t{sizeof(Vertex)}};
        std::ranges::copy("choice" + std::to_string(number), record.name.begin());
        record.meshes = mdl_.add_table(at, meshes, [&](const ModelMesh& mesh, Offset) {
            vvd_.add_bytes(bytes_of(mesh.vertices));
            const auto before = std::exchange(vertex_count_, vertex_count_ + count_of(mesh.vertices));
            return MeshRecord{
                .slot = mesh.slot, .vertex_count = count_of(mesh.vertices), .first_vertex = before - first};
        });
        return record;
    }

    Table add_body_parts() {
        std::int32_t base = 1;
        return mdl_.add_table(0, source_.body_parts, [&](const auto& choices, Offset at) {
            const auto models = mdl_.add_table(at, choices, [&](const auto& meshes, Offset model) {
                return add_sub_model(meshes, model, &meshes - choices.data());
            });
            return BodyPartRecord{mdl_.add_text("part" + std::to_string(&choices - source_.body_parts.data())) - at,
                                  models.count, std::exchange(base, base * models.count), models.offset};
        });
    }

    AnimationRecord add_animation(const ModelSequence& sequence, Offset at) {
        AnimationRecord record{.flags = sequence.frames.empty() ? motion::all_zeros : sequence.flags,
                               .frame_count = std::max(1, count_of(sequence.frames)),
                               .section_frames = sequence.section_frames};
        const auto add = [&](std::span<const std::vector<BonePose>> frames) {
            const bool is_delta = (sequence.flags & motion::delta) != 0;
            if (!sequence.is_in_ani) return BlockPlace{0, add_tracks(mdl_, source_, frames, is_delta) - at};
            const auto start = ani_.add_text("block");
            const auto offset = add_tracks(ani_, source_, frames, is_delta) - start;
            blocks_.push_back({static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(ani_.end())});
            return BlockPlace{count_of(blocks_) - 1, offset};
        };
        const std::span frames{sequence.frames};
        if (const std::size_t length = sequence.section_frames; length > 0) {
            std::vector<BlockPlace> places;
            for (std::size_t first = 0; first <= frames.size(); first += length)
                places.push_back(add(frames.subspan(first, std::min(length, frames.size() - first))));
            places.push_back(add(frames.last(1)));
            record.sections = mdl_.add_bytes(bytes_of(places)) - at;
        } else if (!frames.empty()) {
            record.data = add(frames);
        }
        return record;
    }

    /// Each mesh is one group of one strip, with its vertices in reverse, as no reader may count on their order.
    [[nodiscard]] Buffer strips() const {
        LinkedWriter vtx;
        const auto add_group = [&](const ModelMesh& mesh, Offset at) {
            auto last = static_cast<std::uint16_t>(mesh.vertices.size());
            std::array<std::uint8_t, 27> strip{};
            strip[18] = 1;
            return StripGroup{
                vtx.add_table(at, mesh.vertices, [&](const Vertex&, Offset) { return StripVertex{.vertex = --last}; }),
                vtx.add_table(at, mesh.triangles,
                              [&](std::uint16_t index, Offset) {
                                  return static_cast<std::uint16_t>(mesh.vertices.size() - 1 - index);
                              }),
                {1, vtx.add(strip) - at}};
        };
        const auto add_mesh = [&](const ModelMesh& mesh, Offset at) {
            return VtxMesh{vtx.add_table(at, std::span{&mesh, 1}, add_group)};
        };
        const auto add_lod = [&](const auto& meshes, Offset at) { return VtxLod{vtx.add_table(at, meshes, add_mesh)}; };
        const auto add_model = [&](const auto& meshes, Offset at) {
            return vtx.add_table(at, std::span{&meshes, 1}, add_lod);
        };
        vtx.add(VtxHeader{});
        const auto parts = vtx.add_table(0, source_.body_parts, [&](const auto& choices, Offset at) {
            return vtx.add_table(at, choices, add_model);
        });
        vtx.set(0, VtxHeader{.checksum = model_checksum, .body_parts = parts});
        return std::move(vtx.bytes);
    }

    const ModelSource& source_;
    LinkedWriter mdl_;
    LinkedWriter vvd_;
    LinkedWriter ani_;
    std::vector<BlockRecord> blocks_{BlockRecord{}};
    std::uint32_t vertex_count_ = 0;
};

}  // namespace

ModelMesh box_mesh(Vec3 lower, Vec3 upper, std::uint8_t bone, int slot) {
    ModelMesh mesh{slot};
    for (int side = 0; side < 6; ++side) {
        const auto first = mesh.vertices.size();
        const int axis = side % 3;
        const float far = side < 3 ? 1 : 0;
        for (const Vec2 uv : {Vec2{0, 0}, {1, 0}, {1, 1}, {0, 1}}) {
            Vertex vertex{.bones = {bone}, .normal = Vec3{0}, .uv = uv};
            Vec3 share;
            share[axis] = far;
            share[(axis + 1) % 3] = side < 3 ? uv.x : 1 - uv.x;
            share[(axis + 2) % 3] = 1 - uv.y;
            vertex.position = glm::mix(lower, upper, share);
            vertex.normal[axis] = 2 * far - 1;
            mesh.vertices.push_back(vertex);
        }
        for (const std::size_t corner : {0, 1, 2, 0, 2, 3})
            mesh.triangles.push_back(static_cast<std::uint16_t>(first + corner));
    }
    return mesh;
}

std::map<std::string, Buffer> build_model(const std::string& stem, const ModelSource& source) {
    return ModelBuilder{source}.build(stem);
}

}  // namespace dh::source::sample
