#include <glm/gtc/packing.hpp>

#include <utility>

#include "platforms/source/compile/native/stages.hpp"

namespace dh::source::compile {

namespace {

using namespace studio;

FlexVertex flex_vertex(const FlexDelta& delta, const Flex& flex, const Mesh& mesh) {
    const float speed = flex.lag_below > 0 ? std::min(glm::length(delta.position) / flex.lag_below, 1.0F) : 1;
    const float side = 1 - right_share(flex.split, mesh.vertices[delta.vertex].position.x + delta.position.x);
    const auto halves = [](Vec3 vector) {
        return std::array{glm::packHalf1x16(vector.x), glm::packHalf1x16(vector.y), glm::packHalf1x16(vector.z)};
    };
    return {static_cast<std::uint16_t>(delta.vertex), static_cast<std::uint8_t>(255 * speed),
            static_cast<std::uint8_t>(255 * side), halves(delta.position), halves(delta.normal)};
}

class MeshWriter {
public:
    explicit MeshWriter(LinkedWriter& file) : file_(file) {}

    SubModelRecord add(const SubModel& model, Offset at) {
        SubModelRecord record{.vertex_bytes_before = vertices_ * std::uint32_t{sizeof(Vertex)},
                              .tangent_bytes_before = vertices_ * std::uint32_t{sizeof(Vec4)}};
        model.name.copy(record.name.data(), limit::name_length);
        record.meshes = file_.add_table(at, model.meshes, [&](const Mesh& mesh, Offset mesh_at) {
            auto added = add(mesh, mesh_at);
            added.model = at - mesh_at;
            added.first_vertex = std::exchange(record.vertex_count, record.vertex_count + added.vertex_count);
            return added;
        });
        record.eyeballs = file_.add_list(at, model.eyeballs);
        vertices_ += record.vertex_count;
        return record;
    }

private:
    MeshRecord add(const Mesh& mesh, Offset at) {
        MeshRecord record{.slot = mesh.material,
                          .vertex_count = count_of(mesh.vertices),
                          .is_eye = mesh.eyeball ? 1 : 0,
                          .eyeball = mesh.eyeball.value_or(0),
                          .number = meshes_++};
        record.lod_vertex_counts.fill(record.vertex_count);
        record.flexes = file_.add_table(at, mesh.flexes, [&](const Flex& flex, Offset flex_at) {
            return FlexRecord{
                flex.name, flex.ramp,
                file_.add_table(flex_at, flex.deltas,
                                [&](const FlexDelta& delta, Offset) { return flex_vertex(delta, flex, mesh); }),
                flex.other_side};
        });
        return record;
    }

    LinkedWriter& file_;
    std::uint32_t vertices_ = 0;
    std::int32_t meshes_ = 0;
};

}  // namespace

Table add_body_parts(LinkedWriter& file, const Description& model) {
    MeshWriter writer{file};
    return file.add_table(0, model.body_parts, [&](const BodyPart& part, Offset at) {
        const auto choices = file.add_table(
            at, part.choices, [&](const SubModel& choice, Offset choice_at) { return writer.add(choice, choice_at); });
        return BodyPartRecord{file.add_text(part.name) - at, choices.count, part.base, choices.offset};
    });
}

}  // namespace dh::source::compile
