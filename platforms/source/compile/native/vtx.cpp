#include <meshoptimizer.h>

#include <algorithm>
#include <bitset>

#include "core/base/error.hpp"
#include "platforms/source/compile/native/stages.hpp"

namespace dh::source::compile {

namespace {

using namespace studio;
using BoneSet = std::bitset<256>;

/// Triangles that the graphics card can skin at once.
struct Batch {
    BoneSet bones;
    std::vector<std::uint32_t> corners;
};

struct Group {
    bool is_flexed = false;
    std::vector<Batch> batches;
};

std::vector<Group> groups_of(const Mesh& mesh, std::span<const std::uint32_t> triangles) {
    std::vector<bool> is_flexed(mesh.vertices.size());
    for (const auto& flex : mesh.flexes) {
        for (const auto& delta : flex.deltas) is_flexed[delta.vertex] = true;
    }
    std::vector<Group> groups{{true}, {false}};
    for (; !triangles.empty(); triangles = triangles.subspan(3)) {
        BoneSet bones;
        for (const auto corner : triangles.first(3)) {
            for (const auto bone : std::span{mesh.vertices[corner].bones}.first(mesh.vertices[corner].bone_count))
                bones.set(bone);
        }
        auto& batches = groups[std::ranges::any_of(triangles.first(3),
                                                   [&](std::uint32_t corner) -> bool { return is_flexed[corner]; })
                                   ? 0
                                   : 1]
                            .batches;
        const auto roomy = std::ranges::find_if(
            batches, [&](const Batch& batch) { return (batch.bones | bones).count() <= limit::bones_a_strip; });
        auto& batch = roomy == batches.end() ? batches.emplace_back() : *roomy;
        batch.bones |= bones;
        batch.corners.insert(batch.corners.end(), triangles.begin(), triangles.begin() + 3);
    }
    std::erase_if(groups, [](const Group& group) { return group.batches.empty(); });
    return groups;
}

class GroupWriter {
public:
    GroupWriter(LinkedWriter& file, const Mesh& mesh, bool is_static)
        : file_(file), mesh_(mesh), is_static_(is_static) {}

    StripGroup add(const Group& group, Offset at) && {
        const auto strips = file_.add_table(at, group.batches,
                                            [&](const Batch& batch, Offset strip_at) { return add(batch, strip_at); });
        if (vertices_.size() > UINT16_MAX)
            throw Error{Code::limit_exceeded, "A mesh has too many vertices that are shared between sets of bones."};
        return {
            file_.add_list(at, vertices_), file_.add_list(at, indices_), strips,
            static_cast<std::uint8_t>(group_flag::skinned_by_hardware | (group.is_flexed ? group_flag::flexed : 0))};
    }

private:
    Strip add(const Batch& batch, Offset at) {
        std::vector<BoneSlot> slots;
        std::array<std::uint8_t, 256> slot_of{};
        for (std::int32_t bone = 0; !is_static_ && bone < std::ssize(slot_of); ++bone) {
            if (batch.bones[bone])
                slot_of[bone] = static_cast<std::uint8_t>(slots.emplace_back(BoneSlot{count_of(slots), bone}).slot);
        }
        std::vector<std::uint32_t> corners(batch.corners.size());
        meshopt_optimizeVertexCache(corners.data(), batch.corners.data(), corners.size(), mesh_.vertices.size());

        Strip strip{.indices = {count_of(corners), count_of(indices_)}, .vertices = {0, count_of(vertices_)}};
        std::vector<std::optional<std::uint16_t>> places(mesh_.vertices.size());
        for (const auto corner : corners) {
            auto& place = places[corner];
            if (!place) {
                place = static_cast<std::uint16_t>(vertices_.size());
                const auto& vertex = mesh_.vertices[corner];
                auto& added = vertices_.emplace_back(StripVertex{
                    {0, 1, 2, is_static_ ? std::uint8_t{0} : vertex.bone_count}, static_cast<std::uint16_t>(corner)});
                for (std::size_t weight = 0; weight < vertex.bone_count; ++weight)
                    added.strip_bones[weight] = slot_of[vertex.bones[weight]];
                strip.most_weights = std::max<std::int16_t>(strip.most_weights, added.weight_order[3]);
            }
            indices_.push_back(*place);
        }
        strip.vertices.count = count_of(vertices_) - strip.vertices.offset;
        strip.bones = file_.add_list(at, slots);
        return strip;
    }

    LinkedWriter& file_;
    const Mesh& mesh_;
    bool is_static_;
    std::vector<StripVertex> vertices_;
    std::vector<std::uint16_t> indices_;
};

}  // namespace

Buffer write_vtx(const Description& model) {
    LinkedWriter file;
    VtxHeader header{.lod_count = count_of(model.lod_distances)};
    file.add(header);
    const bool is_static = (model.flags & model_flag::static_prop) != 0;
    const auto add_mesh = [&](const Mesh& mesh, std::size_t lod, Offset at) {
        const auto groups =
            file.add_table(at, groups_of(mesh, mesh.triangles[lod]), [&](const Group& group, Offset group_at) {
                return GroupWriter{file, mesh, is_static}.add(group, group_at);
            });
        return VtxMesh{groups, mesh.eyeball ? vtx_eye_mesh : std::uint8_t{0}};
    };
    const auto add_lods = [&](const SubModel& choice, Offset at) {
        return file.add_table(at, model.lod_distances, [&](const float& distance, Offset lod_at) {
            return VtxLod{file.add_table(lod_at, choice.meshes,
                                         [&](const Mesh& mesh, Offset mesh_at) {
                                             return add_mesh(mesh, &distance - model.lod_distances.data(), mesh_at);
                                         }),
                          distance};
        });
    };
    header.body_parts = file.add_table(0, model.body_parts, [&](const BodyPart& part, Offset at) {
        return file.add_table(at, part.choices, add_lods);
    });
    header.material_replacements = file.add_list(0, std::vector<Table>(model.lod_distances.size())).offset;
    file.set(0, header);
    return std::move(file.bytes);
}

}  // namespace dh::source::compile
