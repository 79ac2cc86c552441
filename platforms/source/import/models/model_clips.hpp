#pragma once

#include "core/scene/model.hpp"
#include "platforms/source/formats/studio/animation.hpp"

namespace dh::source {

/// One animation of one sequence.
struct ClipSource {
    std::string name;
    std::string activity;
    /// Which of the included models has it; otherwise the model itself.
    std::optional<std::size_t> included;
    std::size_t sequence = 0;
    std::size_t blend = 0;
};

/// Whether all that it plays is the one pose that it stands in.
[[nodiscard]] bool only_stands(const studio::Mdl& mdl);

/// A clip for each sequence, under its name, and `<name>[n]` for each further animation that it blends. Of two
/// sequences of one name the first counts.
[[nodiscard]] std::vector<ClipSource> list_clips(const studio::Mdl& own, std::span<const studio::Mdl* const> included);

/// A failure of `read` is a warning that names the clip.
void attempt_clip(const studio::Mdl& mdl, std::string_view name, Warnings& warnings, const std::function<void()>& read);

/// Poses a model's skeleton as the game does. It borrows the model.
class Poser {
public:
    /// The model stands in the first frame of its first sequence. `blocks` is its `.ani`.
    Poser(const studio::Mdl& mdl, Bytes blocks, Warnings& warnings);

    [[nodiscard]] std::vector<scene::Bone> bones() const;
    /// `from` and `blocks` are those of the model that has the clip. Its bones are matched by name.
    [[nodiscard]] scene::Clip clip(const ClipSource& source, const studio::Mdl& from, Bytes blocks) const;

private:
    /// A sequence that the game adds to everything, such as the one that gives a playermodel its proportions.
    struct Always {
        const studio::Sequence* sequence;
        std::vector<Transform> deltas;
    };

    [[nodiscard]] Transform finished(Transform pose, std::size_t bone, const studio::Sequence* playing) const;

    const studio::Mdl& mdl_;
    std::vector<Transform> standing_;
    std::vector<Always> always_;
};

}  // namespace dh::source
