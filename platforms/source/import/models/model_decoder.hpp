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
    /// Of all that `decode` makes, and of its own clips.
    [[nodiscard]] Hash key() const;

    /// All but the clips. Throws for damaged meshes; physics that cannot be read is left out with a warning.
    [[nodiscard]] scene::ModelData decode(Warnings& warnings) const;
    /// Hands over each clip that can be read, with its place in `clips`, and warns of the others.
    void decode_clips(std::span<const ClipSource> clips, Warnings& warnings,
                      const std::function<void(std::size_t, scene::Clip)>& take) const;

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
