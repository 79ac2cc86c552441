#include "platforms/source/import/models/model_clips.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/scene/names.hpp"
#include "platforms/source/import/space.hpp"

namespace dh::source {

namespace {

constexpr std::size_t max_clips = 1 << 16;
constexpr std::size_t max_autoplay_sequences = 32;

bool is_delta(const studio::Sequence& sequence) {
    return (sequence.flags & studio::motion::delta) != 0;
}

/// `pose` once `sequence` has put one bone at `key`.
Transform played(const Transform& pose, const Transform& key, const studio::Sequence& sequence, std::size_t bone) {
    const float weight = sequence.bone_weights[bone];
    if (!(weight > 0)) return pose;
    const auto from = is_delta(sequence) ? Transform{} : pose;
    const auto share = weight >= 1 ? key
                                   : Transform{glm::mix(from.position, key.position, weight),
                                               glm::slerp(from.rotation, key.rotation, weight)};
    if (!is_delta(sequence)) return share;
    const bool is_after = (sequence.flags & studio::motion::after) != 0;
    return {pose.position + share.position,
            unit_rotation(is_after ? pose.rotation * share.rotation : share.rotation * pose.rotation)};
}

std::vector<Transform> first_frame(const studio::Mdl& mdl, const studio::Sequence& sequence, Bytes blocks) {
    std::vector<Transform> keys;
    for (const auto& bone : studio::read_animation(mdl, sequence.blends[0], blocks).bones) keys.push_back(bone.at(0));
    return keys;
}

}  // namespace

bool only_stands(const studio::Mdl& mdl) {
    if (mdl.sequences.size() != 1) return false;
    const auto& blends = mdl.sequences[0].blends;
    return blends.size() == 1 && mdl.animations[blends[0][0].first].frame_count <= 1;
}

std::vector<ClipSource> list_clips(const studio::Mdl& own, std::span<const studio::Mdl* const> included) {
    std::vector<ClipSource> clips;
    std::set<std::string> names;
    const auto add = [&](const studio::Mdl& mdl, std::optional<std::size_t> place) {
        for (std::size_t index = 0; index < mdl.sequences.size(); ++index) {
            const auto& sequence = mdl.sequences[index];
            if (!names.insert(lower(sequence.name)).second) continue;
            if (clips.size() > max_clips)
                throw Error{Code::limit_exceeded, "{} has more than {} animations.", own.name, max_clips};
            for (std::size_t blend = 0; blend < sequence.blends.size(); ++blend) {
                const auto name = blend == 0 ? sequence.name : fmt::format("{}[{}]", sequence.name, blend);
                clips.push_back({valid_utf8(name), sequence.activity, place, index, blend});
            }
        }
    };
    if (!only_stands(own)) add(own, std::nullopt);
    for (std::size_t place = 0; place < included.size(); ++place) add(*included[place], place);
    return clips;
}

Poser::Poser(const studio::Mdl& mdl, Bytes blocks, Warnings& warnings) : mdl_(mdl) {
    for (const auto& bone : mdl.bones) standing_.push_back(bone.reference);
    for (const auto& sequence : mdl.sequences) {
        const bool is_first = &sequence == mdl.sequences.data() && !is_delta(sequence);
        const bool is_always = is_delta(sequence) && (sequence.flags & studio::motion::autoplay) != 0;
        if (!is_first && (!is_always || always_.size() == max_autoplay_sequences)) continue;
        attempt_clip(mdl, sequence.name, warnings, [&] {
            auto keys = first_frame(mdl, sequence, blocks);
            for (std::size_t bone = 0; is_first && bone < keys.size(); ++bone)
                standing_[bone] = played(standing_[bone], keys[bone], sequence, bone);
            if (is_always) always_.push_back({&sequence, std::move(keys)});
        });
    }
}

Transform Poser::finished(Transform pose, std::size_t bone, const studio::Sequence* playing) const {
    for (const auto& [sequence, deltas] : always_) {
        if (sequence != playing) pose = played(pose, deltas[bone], *sequence, bone);
    }
    return scene_transform(pose);
}

std::vector<scene::Bone> Poser::bones() const {
    std::vector<scene::Bone> bones;
    scene::UniqueNames names;
    for (const auto& bone : mdl_.bones) {
        const auto index = bones.size();
        bones.push_back({names.add(bone.name), bone.parent, finished(standing_[index], index, nullptr),
                         scene_transform(bone.inverse_bind)});
    }
    return bones;
}

scene::Clip Poser::clip(const ClipSource& source, const studio::Mdl& from, Bytes blocks) const {
    const auto& sequence = from.sequences.at(source.sequence);
    const auto animation = studio::read_animation(from, sequence.blends.at(source.blend), blocks);
    scene::Clip clip{source.name, animation.frames, animation.frames_per_second,
                     (sequence.flags & studio::motion::loops) != 0, is_delta(sequence)};

    for (std::size_t bone = 0; bone < mdl_.bones.size(); ++bone) {
        const auto is_namesake = [&](const studio::Bone& other) {
            return equals_ignoring_case(other.name, mdl_.bones[bone].name);
        };
        const std::size_t theirs =
            &from == &mdl_ ? bone : std::ranges::find_if(from.bones, is_namesake) - from.bones.begin();
        auto& track = clip.tracks.emplace_back();
        if (theirs == from.bones.size()) {
            const auto still = finished(standing_[bone], bone, nullptr);
            track = {{still.position}, {still.rotation}};
            continue;
        }
        const auto& motion = animation.bones[theirs];
        for (std::size_t frame = 0; frame < std::max(motion.positions.size(), motion.rotations.size()); ++frame) {
            const auto key = finished(played(standing_[bone], motion.at(frame), sequence, theirs), bone, &sequence);
            if (frame < motion.positions.size()) track.positions.push_back(key.position);
            if (frame < motion.rotations.size()) track.rotations.push_back(key.rotation);
        }
    }
    return clip;
}

void attempt_clip(const studio::Mdl& mdl, std::string_view name, Warnings& warnings,
                  const std::function<void()>& read) {
    warnings.attempt("clipUnreadable", mdl.name, [&] {
        try {
            read();
        } catch (const Error& error) {
            throw Error{error.code(), "The animation {} of {} is left out. {}", name, mdl.name, error.what()};
        }
    });
}

}  // namespace dh::source
