#include "platforms/gltf/scene_json.hpp"

#include "core/base/json.hpp"

namespace dh::gltf {

Json vector_json(Vec2 vector) {
    return {short_number(vector.x), short_number(vector.y)};
}

Json vector_json(Vec3 vector) {
    return {short_number(vector.x), short_number(vector.y), short_number(vector.z)};
}

Json vector_json(Vec4 vector) {
    return {short_number(vector.x), short_number(vector.y), short_number(vector.z), short_number(vector.w)};
}

Json rotation_json(Quat rotation) {
    // Rounding can leave a part just past 1, which glTF forbids.
    return vector_json(glm::clamp(xyzw_of(rotation), -1.0F, 1.0F));
}

Json node_json(std::string_view name, const Transform& transform) {
    Json json;
    json["name"] = name;
    if (transform.position != Vec3{0}) json["translation"] = vector_json(transform.position);
    if (transform.rotation != no_rotation) json["rotation"] = rotation_json(transform.rotation);
    return json;
}

Json fade_json(scene::Fade fade) {
    Json json;
    json["start"] = short_number(fade.start);
    json["end"] = short_number(fade.end);
    return json;
}

Json entity_json(const scene::EntityKeys& keys) {
    auto entity = Json::object();
    for (const auto& [key, value] : keys) {
        auto& slot = entity[key];
        if (slot.is_null()) {
            slot = value;
            continue;
        }
        if (slot.is_string()) slot = Json::array({std::move(slot)});
        slot.push_back(value);
    }
    return entity;
}

Json fog_json(const scene::Fog& fog) {
    return {{"color", vector_json(fog.color)},
            {"start", short_number(fog.start)},
            {"end", short_number(fog.end)},
            {"maxDensity", short_number(fog.max_density)}};
}

Json spawn_json(scene::Spawn spawn) {
    return {{"yaw", short_number(spawn.yaw)}, {"pitch", short_number(spawn.pitch)}};
}

}  // namespace dh::gltf
