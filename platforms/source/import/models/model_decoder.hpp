#pragma once

#include "platforms/source/import/models/model_clips.hpp"
#include "platforms/source/import/models/model_files.hpp"
#include "platforms/source/import/models/model_parts.hpp"

namespace dh::source {

/// A model with its own files read. It borrows `files`.
class ModelDecoder {
public:
    ModelDecoder(const ModelFiles& files, studio::Mdl mdl, const std::stop_token& stop);
    ModelDecoder(const ModelDecoder&) = delete;
    ModelDecoder& operator=(const ModelDecoder&) = delete;

    [[nodiscard]] const studio::Mdl& mdl() const { return mdl_; }
    [[nodiscard]] const ModelParts& parts() const { return parts_; }
    /// Of all that `decode` makes without included clips.
    [[nodiscard]] Hash key() const;

    /// Throws for damaged meshes. Physics or a clip that cannot be read is left out with a warning.
    [[nodiscard]] scene::ModelData decode(const std::map<scene::ClipId, ClipSource>& clips, Warnings& warnings) const;

private:
    [[nodiscard]] std::vector<scene::Solid> solids() const;

    const ModelFiles& files_;
    std::stop_token stop_;
    studio::Mdl mdl_;
    Buffer vertices_;
    Buffer strips_;
    Buffer physics_;
    Buffer blocks_;
    ModelParts parts_;
};

}  // namespace dh::source
