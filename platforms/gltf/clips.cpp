#include "platforms/gltf/clips.hpp"

#include <algorithm>

namespace dh::gltf {

namespace {

constexpr float negligible = 1e-6F;

/// Each on the near side of the one before, so that a plain blend takes the short way.
std::vector<Vec4> rotation_keys(const std::vector<Quat>& rotations) {
    std::vector<Vec4> keys;
    for (const auto& rotation : rotations) {
        const auto unit = unit_rotation(rotation);
        const auto key = xyzw_of(unit);
        keys.push_back(!keys.empty() && glm::dot(key, keys.back()) < 0 ? -key : key);
    }
    return keys;
}

}  // namespace

ClipWriter::ClipWriter(GlbBuilder& glb, const scene::ModelData& data) : glb_(glb), data_(data) {
    for (std::size_t bone = 0; bone < data.bones.size(); ++bone) {
        const auto& rest = data.bones[bone].rest;
        const auto leaves_rest = [&](auto keys, const auto& at_rest) {
            return std::ranges::any_of(data.clips, [&](const auto& entry) {
                const auto& track = entry.second.tracks[bone].*keys;
                return track.size() > 1 || glm::length(track.front() - at_rest) > negligible;
            });
        };
        if (leaves_rest(&scene::Track::positions, rest.position)) channels_.push_back({bone, false});
        if (leaves_rest(&scene::Track::rotations, rest.rotation)) channels_.push_back({bone, true});
    }
    if (channels_.empty()) channels_.push_back({0, false});
}

std::size_t ClipWriter::times(std::size_t keys, float seconds_apart) {
    const auto [entry, is_new] = times_.try_emplace({keys, keys == 1 ? 0 : seconds_apart});
    if (!is_new) return entry->second;
    std::vector<float> seconds(keys);
    for (std::size_t key = 0; key < keys; ++key) seconds[key] = static_cast<float>(key) * seconds_apart;
    return entry->second = glb_.add_times(seconds);
}

template <class T>
std::size_t ClipWriter::values(const std::vector<T>& keys, const char* type) {
    if (keys.size() > 1) return glb_.add_values(keys, type, Target::none);
    const auto [entry, is_new] = single_keys_.try_emplace(std::string{chars_of(bytes_of(keys))});
    if (is_new) entry->second = glb_.add_values(keys, type, Target::none);
    return entry->second;
}

Json ClipWriter::samplers_of(const scene::Clip& clip) {
    const float frame_seconds = 1 / clip.frames_per_second;
    Json samplers;
    const auto add_sampler = [&](auto keys, const char* type) {
        // A clip lasts as long as its longest channel, even if nothing moves.
        const bool is_stretched = samplers.empty() && keys.size() == 1 && clip.frames > 1;
        if (is_stretched) keys = {keys.front(), keys.front()};
        auto& sampler = samplers.emplace_back();
        sampler["input"] =
            times(keys.size(), is_stretched ? static_cast<float>(clip.frames - 1) * frame_seconds : frame_seconds);
        sampler["output"] = values(keys, type);
    };
    for (const auto& [bone, is_rotation] : channels_) {
        const auto& track = clip.tracks[bone];
        is_rotation ? add_sampler(rotation_keys(track.rotations), "VEC4") : add_sampler(track.positions, "VEC3");
    }
    return samplers;
}

void ClipWriter::add(scene::ClipId id, std::size_t first_joint, Json extras) {
    const auto clip = data_.clips.find(id);
    if (clip == data_.clips.end()) return;
    auto& samplers = samplers_[id];
    if (samplers.is_null()) samplers = samplers_of(clip->second);

    Json json;
    json["name"] = clip->second.name;
    json["samplers"] = samplers;
    for (auto& list = json["channels"]; const auto& [bone, is_rotation] : channels_) {
        Json channel;
        channel["sampler"] = list.size();
        channel["target"]["node"] = first_joint + bone;
        channel["target"]["path"] = is_rotation ? "rotation" : "translation";
        list.push_back(std::move(channel));
    }
    extras["loop"] = clip->second.loops;
    extras["fps"] = short_number(clip->second.frames_per_second);
    if (clip->second.is_additive) extras["additive"] = true;
    json["extras"] = std::move(extras);
    glb_.add("animations", std::move(json));
}

}  // namespace dh::gltf
