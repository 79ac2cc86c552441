#include "platforms/source/compile/validate.hpp"

#include <algorithm>
#include <set>

#include "core/base/text.hpp"
#include "platforms/source/compile/limits.hpp"
#include "platforms/source/formats/studio/linked_reader.hpp"
#include "platforms/source/formats/studio/phy.hpp"
#include "platforms/source/formats/studio/rig_records.hpp"

namespace dh::source::compile {

namespace {

using namespace studio;

bool is_index(std::int64_t index, std::int64_t count) {
    return index >= 0 && index < count;
}

bool is_within(std::int64_t count, std::size_t most) {
    return count >= 0 && std::cmp_less_equal(count, most);
}

/// Whether a table that counts in items of a list stays inside it.
bool is_part_of(Table part, std::int64_t count) {
    return part.offset >= 0 && part.count >= 0 && std::int64_t{part.offset} + part.count <= count;
}

class Validator {
public:
    Validator(const CompiledFiles& files, const std::string& stem) : files_(files), stem_(stem) {}

    void check() && {
        require(header_.magic == Header{}.magic && (header_.version == 48 || header_.version == 49),
                "it is no model of version 48 or 49");
        require(std::cmp_equal(header_.size, file(".mdl").size()), "its size is not what it says");
        check_bones();
        check_rig();
        check_face();
        check_sequences();
        check_skins();
        read_vertices();
        check_body_parts();
        if (files_.contains(".phy")) check_physics();
    }

private:
    void require(bool holds, std::string_view fault) const {
        if (!holds) throw Error{Code::file_damaged, "The engine would not load {}: {}.", stem_, fault};
    }

    [[nodiscard]] Bytes file(const std::string& ending) const {
        if (!files_.contains(ending)) throw Error{Code::file_missing, "There is no {}{}.", stem_, ending};
        return files_.at(ending);
    }

    /// The engine poses only the bones whose flags say that they are needed.
    void require_bone(std::int32_t bone, std::uint32_t use = 0) const {
        require(is_index(bone, std::ssize(bones_)), "something names a bone that it does not have");
        require(use == 0 || (bones_[bone].flags & use) != 0, "a bone is not flagged for its use");
    }

    void check_bones() {
        require(!bones_.empty() && bones_.size() <= limit::bones, "it has no bones, or too many");
        for (std::int32_t index = 0; const auto& bone : bones_) {
            require(is_index(bone.parent + 1LL, ++index), "a bone comes before its parent");
            require(std::abs(glm::length(bone.rotation) - 1) < 1e-3F, "a bone's rotation is not of length one");
            const auto uses = bone.flags & ~(bone_flag::used_by_hitbox - 1) & (2 * bone_flag::used_by_merge - 1);
            require(bone.parent < 0 || (bones_[bone.parent].flags & uses) == uses, "a bone's parent lacks its flags");
            require((bone.procedure != 0) == ((bone.flags & bone_flag::procedural) != 0),
                    "a procedural bone is not flagged so");
            if (bone.procedure == procedure::helper)
                require_bone(mdl_.at(bone.at + bone.procedure_data).read<HelperRecord>().control);
        }
        std::vector<std::string> names;
        for (const auto bone : mdl_.values<std::uint8_t>(0, {header_.bones.count, header_.bones_by_name})) {
            require_bone(bone);
            names.push_back(lower(mdl_.text(bones_[bone].at, bones_[bone].name)));
        }
        require(std::ranges::adjacent_find(names, std::greater_equal{}) == names.end(),
                "its bones by name are out of order, or two have one name");
    }

    void check_rig() {
        for (const auto& set : mdl_.records<NamedTable>(0, header_.hitbox_sets)) {
            for (const auto& box : mdl_.values<HitboxRecord>(set.at, set.items))
                require_bone(box.bone, bone_flag::used_by_hitbox);
        }
        for (const auto& attachment : mdl_.values<AttachmentRecord>(0, header_.attachments))
            require_bone(attachment.bone, bone_flag::used_by_attachment);
        for (const auto& chain : mdl_.records<IkChainRecord>(0, header_.ik_chains)) {
            require(chain.links.count == 3, "an IK chain does not have three links");
            for (const auto& link : mdl_.values<IkLink>(chain.at, chain.links)) require_bone(link.bone);
        }
        for (const auto& lock : mdl_.values<IkLockRecord>(0, header_.ik_locks))
            require(is_index(lock.chain, header_.ik_chains.count), "an IK lock has no chain");
    }

    void check_face() {
        using Kind = FlexOperation::Kind;
        require(is_within(header_.controllers.count, limit::controllers) &&
                    is_within(header_.flex_names.count, limit::flex_names),
                "it has too many flexes or controllers");
        for (const auto& rule : mdl_.records<FlexRuleRecord>(0, header_.flex_rules)) {
            require(is_index(rule.flex, header_.flex_names.count), "a rule has no flex");
            int depth = 0;
            for (const auto [kind, operand] : mdl_.values<FlexOperation>(rule.at, rule.operations)) {
                depth += kind <= Kind::flex ? 1 : kind == Kind::negate ? 0 : -1;
                require(depth > 0 && is_within(depth, limit::rule_depth), "a flex rule leaves its stack");
                require(kind != Kind::controller || is_index(operand, header_.controllers.count),
                        "a flex rule reads no controller");
                require(kind != Kind::flex || is_index(operand, header_.flex_names.count), "a flex rule reads no flex");
            }
        }
        for (const auto& mouth : mdl_.values<MouthRecord>(0, header_.mouths)) require_bone(mouth.bone);
    }

    void check_sequences() {
        require(header_.sequences.count > 0, "it has no sequence");
        for (const auto& sequence : mdl_.records<SequenceRecord>(0, header_.sequences)) {
            require(sequence.header == -sequence.at, "a sequence does not lead back to the header");
            for (const auto blend : mdl_.values<std::uint16_t>(sequence.at, {sequence.blend_count, sequence.blends}))
                require(is_index(blend, header_.animations.count), "a sequence has no animation");
        }
        for (const auto& animation : mdl_.records<AnimationRecord>(0, header_.animations)) {
            require(animation.header == -animation.at && animation.frame_count > 0,
                    "an animation has no frames, or does not lead back to the header");
            for (const auto& rule : mdl_.values<IkRuleRecord>(animation.at, animation.ik_rules))
                require(is_index(rule.chain, header_.ik_chains.count), "an IK rule has no chain");
        }
    }

    void check_skins() {
        require(is_within(header_.textures.count, limit::materials) && is_within(header_.slot_count, limit::materials),
                "it has too many materials");
        require(header_.skins.count > 0 && header_.skins.count <= UINT16_MAX, "it has no skin");
        for (const auto texture :
             mdl_.values<std::uint16_t>(0, {header_.skins.count * header_.slot_count, header_.skins.offset}))
            require(is_index(texture, header_.textures.count), "a skin names a material that it does not have");
    }

    void read_vertices() {
        LinkedReader vvd{file(".vvd"), stem_};
        const auto head = vvd.at(0).read<VvdHeader>();
        require(head.magic == VvdHeader{}.magic && head.version == VvdHeader{}.version &&
                    strips_.version == VtxHeader{}.version,
                "its .vvd or .vtx is of another version");
        require(head.checksum == header_.checksum && strips_.checksum == header_.checksum,
                "its files have different checksums");
        require(head.lod_count == strips_.lod_count && is_within(head.lod_count - 1LL, limit::lods - 1),
                "its levels of detail differ, or are too many");
        const auto count = static_cast<std::int32_t>(head.vertex_counts[0]);
        require(vvd.at(head.tangents).remaining() >= count * sizeof(Vec4), "a vertex has no tangent");
        auto runs = vvd.values<Fixup>(0, head.fixups);
        if (runs.empty()) runs.push_back({0, 0, count});
        for (const auto& run : runs)
            std::ranges::copy(vvd.values<Vertex>(head.vertices + run.first * std::int64_t{sizeof(Vertex)}, {run.count}),
                              std::back_inserter(vertices_));
        for (const auto& vertex : vertices_) {
            require(is_index(vertex.bone_count - 1, 3), "a vertex has no bones, or over three");
            float sum = 0;
            for (std::size_t slot = 0; slot < vertex.bone_count; ++slot) sum += vertex.weights[slot];
            require(std::abs(sum - 1) < 1e-3F, "a vertex's weights do not add up to one");
            require(std::isfinite(glm::length(vertex.position) + glm::length(vertex.normal)),
                    "a vertex is not a number");
        }
    }

    void check_strip(const Placed<Strip>& strip, std::span<const std::uint16_t> indices,
                     std::span<const StripVertex> corners, std::span<const Vertex> vertices, std::size_t lod) {
        require(is_part_of(strip.indices, std::ssize(indices)) && is_part_of(strip.vertices, std::ssize(corners)) &&
                    strip.indices.count % 3 == 0,
                "a strip is not whole triangles of its group");
        const auto slots = vtx_.values<BoneSlot>(strip.at, strip.bones);
        require(slots.size() <= limit::bones_a_strip, "a strip has too many bones");
        for (const auto& [slot, bone] : slots) {
            require(is_index(slot, limit::bones_a_strip), "a strip has too many bones");
            bone_in_slot_[slot] = bone;
        }
        for (const auto index : indices.subspan(strip.indices.offset, strip.indices.count)) {
            require(index < corners.size() && corners[index].vertex < vertices.size(),
                    "a triangle names a vertex that its mesh does not have");
            const auto corner = corners[index];
            const auto& vertex = vertices[corner.vertex];
            require(corner.weight_order[3] <= vertex.bone_count, "a strip gives a vertex more bones than it has");
            for (std::size_t weight = 0; weight < corner.weight_order[3]; ++weight) {
                const auto slot = corner.strip_bones[weight];
                require(
                    corner.weight_order[weight] < 3 && bone_in_slot_[slot] == vertex.bones[corner.weight_order[weight]],
                    "a strip skins a vertex to the wrong bone");
                require_bone(bone_in_slot_[slot], bone_flag::used_by_first_lod << lod);
            }
        }
    }

    void check_flexes(const Placed<MeshRecord>& mesh) {
        for (const auto& flex : mdl_.records<FlexRecord>(mesh.at, mesh.flexes)) {
            require(is_index(flex.name, header_.flex_names.count) &&
                        is_within(flex.vertices.count, limit::flexed_vertices_a_mesh),
                    "a flex has no name, or too many vertices");
            for (const auto& moved : mdl_.values<FlexVertex>(flex.at, flex.vertices))
                require(moved.vertex < mesh.vertex_count, "a flex moves a vertex that its mesh does not have");
        }
    }

    void check_sub_model(const Placed<SubModelRecord>& model, const Placed<Table>& lods) {
        require(is_within(model.vertex_count, limit::vertices_a_sub_model) && lods.count == strips_.lod_count,
                "a sub-model has too many vertices, or lacks a level of detail");
        const auto meshes = mdl_.records<MeshRecord>(model.at, model.meshes);
        const auto first_of = [&](const MeshRecord& mesh) {
            return model.vertex_bytes_before / sizeof(Vertex) + mesh.first_vertex;
        };
        for (const auto& mesh : meshes) {
            require(is_index(mesh.slot, header_.slot_count), "a mesh has no material");
            require(mesh.model == model.at - mesh.at, "a mesh does not lead back to its sub-model");
            require(mesh.vertex_count >= 0 && first_of(mesh) + mesh.vertex_count <= vertices_.size(),
                    "a mesh's vertices are not in the .vvd");
            require(mesh.is_eye == 0 || is_index(mesh.eyeball, model.eyeballs.count), "an eye has no eyeball");
            check_flexes(mesh);
        }
        for (std::size_t level = 0; const auto& lod : vtx_.records<VtxLod>(lods.at, lods)) {
            require(lod.meshes.count == model.meshes.count, "its .mdl and .vtx have different meshes");
            for (auto mesh = meshes.begin(); const auto& stripped : vtx_.records<VtxMesh>(lod.at, lod.meshes)) {
                const auto vertices = std::span{vertices_}.subspan(first_of(*mesh), mesh->vertex_count);
                for (const auto& group : vtx_.records<StripGroup>(stripped.at, stripped.groups)) {
                    const auto indices = vtx_.values<std::uint16_t>(group.at, group.indices);
                    const auto corners = vtx_.values<StripVertex>(group.at, group.vertices);
                    for (const auto& strip : vtx_.records<Strip>(group.at, group.strips))
                        check_strip(strip, indices, corners, vertices, level);
                }
                ++mesh;
            }
            ++level;
        }
    }

    void check_body_parts() {
        const auto stripped = vtx_.records<Table>(0, strips_.body_parts);
        require(std::ssize(stripped) == header_.body_parts.count, "its .mdl and .vtx have different body parts");
        for (auto choices = stripped.begin(); const auto& part : mdl_.records<BodyPartRecord>(0, header_.body_parts)) {
            require(part.base > 0 && part.model_count > 0 && part.model_count == choices->count,
                    "a body part is empty, or differs in the .vtx");
            const auto lods = vtx_.records<Table>(choices->at, *choices);
            for (auto next = lods.begin();
                 const auto& model : mdl_.records<SubModelRecord>(part.at, {part.model_count, part.models}))
                check_sub_model(model, *next++);
            ++choices;
        }
    }

    void check_physics() {
        require(ByteReader{file(".phy"), stem_}.seek(12).read<std::uint32_t>() == header_.checksum,
                "its .phy has another checksum");
        const auto solids = read_phy(file(".phy"), stem_);
        require(!solids.empty() && solids.size() <= limit::solids, "it has no solids, or too many");
        for (const auto& bone : bones_)
            require(is_index(bone.solid, std::ssize(solids)), "a bone names a solid that it does not have");
        for (const auto& solid : solids) {
            require(solid.kilograms > 0 && !solid.hulls.empty(), "a solid has no mass, or no hull");
            for (const auto& hull : solid.hulls) {
                std::set<std::pair<int, int>> edges;
                for (std::size_t corner = 0; corner < hull.triangles.size(); ++corner)
                    edges.emplace(hull.triangles[corner], hull.triangles[corner - corner % 3 + (corner + 1) % 3]);
                require(std::ranges::all_of(
                            edges, [&](const auto& edge) { return edges.contains({edge.second, edge.first}); }) &&
                            geometry::volume_of(hull) > 0,
                        "a hull is open, or inside out");
            }
        }
    }

    const CompiledFiles& files_;
    const std::string& stem_;
    LinkedReader mdl_{file(".mdl"), stem_};
    LinkedReader vtx_{file(".dx90.vtx"), stem_};
    Header header_ = mdl_.at(0).read<Header>();
    VtxHeader strips_ = vtx_.at(0).read<VtxHeader>();
    std::vector<Placed<BoneRecord>> bones_ = mdl_.records<BoneRecord>(0, header_.bones);
    std::vector<Vertex> vertices_;
    /// A strip changes only the slots that it lists.
    std::array<std::int32_t, 256> bone_in_slot_{};
};

}  // namespace

void validate(const CompiledFiles& files, const std::string& stem) {
    Validator{files, stem}.check();
}

}  // namespace dh::source::compile
