#pragma once

#include <fmt/format.h>

#include "platforms/source/compile/qc/vocabulary.hpp"
#include "platforms/source/compile/studiomdl/sources.hpp"

namespace dh::source::compile {

/// A QC has no escapes, so these throw for text that would end its word early.
[[nodiscard]] std::string in_quotes(std::string_view text);
[[nodiscard]] std::string_view bare_word(std::string_view text);

[[nodiscard]] std::string numbers(std::span<const float> values);
[[nodiscard]] inline std::string numbers(Vec3 vector) {
    return numbers(std::array{vector.x, vector.y, vector.z});
}

/// A QC while it is written, with the files that it names.
struct QcWriter {
    const Description& model;
    SourceFiles files;
    std::string text;

    template <class... Args>
    void line(fmt::format_string<Args...> format, Args&&... args) {
        fmt::format_to(std::back_inserter(text), format, std::forward<Args>(args)...);
        text += '\n';
    }

    /// Gives its path in quotes. It is named after `wanted`, as far as that is plain and free.
    std::string add_file(std::string_view folder, std::string_view wanted, std::string_view ending,
                         std::string content);
    [[nodiscard]] std::string bone(std::int32_t index) const { return in_quotes(model.bones[index].name); }
    [[nodiscard]] bool is_static() const { return (model.flags & studio::model_flag::static_prop) != 0; }
    /// From the model's frame to that of its sources.
    [[nodiscard]] Transform to_source() const { return is_static() ? quarter_turn.inverse() : Transform{}; }
};

void write_bone_commands(QcWriter& qc);
void write_body_commands(QcWriter& qc);
void write_sequence_commands(QcWriter& qc);
void write_physics_commands(QcWriter& qc);
/// What stands between the braces of a `$model`. The first of them also gets what belongs to the whole model.
void write_face(QcWriter& qc, const SubModel& choice, bool is_first);

/// Each bone in its parent's frame, as an SMD has it. Without frames, the bones at rest.
[[nodiscard]] std::string smd_of_poses(std::span<const Bone> bones,
                                       std::span<const std::vector<Transform>> frames = {});
/// The bones at rest, and the triangles of one level of detail.
[[nodiscard]] std::string smd_of_meshes(const QcWriter& qc, std::span<const Mesh> meshes, std::size_t lod);

}  // namespace dh::source::compile
