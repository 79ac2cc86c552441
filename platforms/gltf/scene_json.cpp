#include "platforms/gltf/scene_json.hpp"

#include "core/base/json.hpp"

namespace dh::gltf {

Json vector_json(Vec3 vector) {
    return {short_number(vector.x), short_number(vector.y), short_number(vector.z)};
}

Json vector_json(Vec4 vector) {
    return {short_number(vector.x), short_number(vector.y), short_number(vector.z), short_number(vector.w)};
}

Json rotation_json(glm::quat rotation) {
    // Rounding can leave a part just past 1, which glTF forbids.
    return vector_json(glm::clamp(Vec4{rotation.x, rotation.y, rotation.z, rotation.w}, -1.0F, 1.0F));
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

}  // namespace dh::gltf
