#include "platforms/source/formats/entities.hpp"

#include "core/base/text.hpp"

namespace dh::source {

std::string_view Entity::get(std::string_view key) const {
    return level::last_value(keys, key);
}

std::string Entity::class_name() const {
    return lower(get("classname"));
}

std::vector<Entity> owned_entities(std::span<const level::Keys> borrowed) {
    std::vector<Entity> entities;
    for (const auto& [pairs] : borrowed) entities.emplace_back().keys.assign(pairs.begin(), pairs.end());
    return entities;
}

std::vector<Entity> parse_entities(std::string_view lump, Warnings& warnings) {
    return owned_entities(level::entities_in(lump, warnings));
}

}  // namespace dh::source
