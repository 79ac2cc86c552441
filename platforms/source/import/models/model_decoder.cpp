#include "platforms/source/import/models/model_decoder.hpp"

#include <algorithm>

#include "platforms/source/formats/studio/phy.hpp"
#include "platforms/source/import/space.hpp"
#include "platforms/source/import/stage_versions.hpp"

namespace dh::source {

namespace {

constexpr std::size_t max_keys = 32 << 20;

}  // namespace

ModelDecoder::ModelDecoder(const ModelFiles& files, studio::Mdl mdl, const std::stop_token& stop)
    : files_(files),
      stop_(stop),
      mdl_(std::move(mdl)),
      vertices_(read_whole(files.vertices, stop)),
      strips_(read_whole(files.strips, stop)),
      physics_(read_whole(files.physics, stop)),
      blocks_(read_whole(files.own.blocks, stop)),
      parts_(mdl_, files.strips ? studio::read_strips(mdl_, strips_, files.strips->name())
                                : std::vector<studio::MeshStrips>{}) {}

Hash ModelDecoder::key() const {
    Hasher key;
    key.add(stage_version::models);
    for (const auto* file : {&mdl_.bytes, &vertices_, &strips_, &physics_, &blocks_}) key.add(chars_of(*file));
    return key.finish();
}

std::vector<scene::Solid> ModelDecoder::solids() const {
    if (!files_.physics) return {};
    auto stored = studio::read_phy(physics_, files_.physics->name());
    std::vector<scene::Solid> solids;
    for (auto& solid : stored) {
        for (auto& hull : solid.hulls) std::ranges::transform(hull.points, hull.points.begin(), scene_position);
        const auto bone = std::ranges::find_if(
            mdl_.bones, [&](const studio::Bone& one) { return equals_ignoring_case(one.name, solid.name); });
        const bool follows_bone = stored.size() > 1 && bone != mdl_.bones.end();
        solids.push_back({follows_bone ? std::optional<std::size_t>{bone - mdl_.bones.begin()} : std::nullopt,
                          solid.kilograms, valid_utf8(solid.surface), std::move(solid.hulls)});
    }
    return solids;
}

scene::ModelData ModelDecoder::decode(Warnings& warnings) const {
    scene::ModelData data{Poser{mdl_, blocks_, warnings}.bones()};
    if (files_.vertices) data.parts = parts_.meshes(studio::read_vertices(mdl_, vertices_, files_.vertices->name()));
    warnings.attempt("physicsUnreadable", mdl_.name, [&] { data.solids = solids(); });

    return data;
}

void ModelDecoder::decode_clips(std::span<const ClipSource> clips, Warnings& warnings,
                                const std::function<void(std::size_t, scene::Clip)>& take) const {
    if (clips.empty()) return;
    const Poser poser{mdl_, blocks_, warnings};
    // Clips come model by model, so one included model is held at a time.
    std::optional<std::size_t> held;
    std::optional<studio::Mdl> included;
    Buffer included_blocks;
    std::size_t keys = 0;
    for (const auto& source : clips) {
        throw_if_canceled(stop_);
        attempt_clip(mdl_, source.name, warnings, [&] {
            if (keys > max_keys)
                throw Error{Code::limit_exceeded, "The clips before it reach the limit of {} keys.", max_keys};
            if (source.included && source.included != held) {
                included = read_mdl(files_.included[*source.included].mdl, stop_);
                included_blocks = read_whole(files_.included[*source.included].blocks, stop_);
                held = source.included;
            }
            auto clip = source.included && included ? poser.clip(source, *included, included_blocks)
                                                    : poser.clip(source, mdl_, blocks_);
            for (const auto& track : clip.tracks) keys += track.positions.size() + track.rotations.size();
            take(&source - clips.data(), std::move(clip));
        });
    }
}

}  // namespace dh::source
