#pragma once

#include <deque>

#include "core/archive/file_stack.hpp"
#include "core/base/warnings.hpp"
#include "platforms/source/formats/studio/mdl.hpp"

namespace dh::source {

/// An `.mdl`, and the `.ani` that some of its animations may lie in.
struct AnimationFiles {
    archive::StoredFile mdl;
    std::optional<archive::StoredFile> blocks;
};

/// Where the files of one model are. Nothing of them is held.
struct ModelFiles {
    AnimationFiles own;
    /// Nothing for a model without meshes.
    std::optional<archive::StoredFile> vertices;
    std::optional<archive::StoredFile> strips;
    std::optional<archive::StoredFile> physics;
    std::vector<AnimationFiles> included;
};

[[nodiscard]] Buffer read_whole(const std::optional<archive::StoredFile>& file, const std::stop_token& stop);
[[nodiscard]] studio::Mdl read_mdl(const archive::StoredFile& file, const std::stop_token& stop);

/// The files that go with the model at `path`, without the models that it includes. Throws, naming it, when one that
/// its meshes need is missing.
[[nodiscard]] ModelFiles find_companions(const archive::FileStack& files, const std::string& path,
                                         const archive::FoundFile& found, const studio::Mdl& mdl);

struct IncludedModel {
    AnimationFiles files;
    studio::Mdl mdl;
};

/// Each once, however deep, in the order in which the game looks for a sequence. One that cannot be had is a warning.
[[nodiscard]] std::deque<IncludedModel> read_includes(const archive::FileStack& files, const std::string& path,
                                                      std::size_t layer, const studio::Mdl& mdl, Warnings& warnings,
                                                      const std::stop_token& stop);

}  // namespace dh::source
