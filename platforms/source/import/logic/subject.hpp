#pragma once

#include "platforms/source/import/logic/entity_index.hpp"
#include "platforms/source/import/map_props.hpp"
#include "platforms/source/import/sound/soundscapes.hpp"

namespace dh::source {

/// What all of a map's entities are translated with.
struct LogicContext {
    const MapContext& map;
    const MapProps& props;
    EntityIndex index;
    SoundLibrary& sounds;
    Soundscapes& soundscapes;
    /// By the id of each door that an earlier one leads.
    std::map<logic::Ref, logic::Ref> leaders;
};

/// One entity as it becomes components.
struct Subject {
    LogicContext& context;
    const Entity& entity;
    scene::Node& node;
    std::optional<std::size_t> brush_model;
    /// Null unless it is a prop whose model was found.
    const PlacedProp* prop = nullptr;

    /// It calls its open end closed.
    bool swaps_ends = false;
    /// Why none of its own outputs can ever come, or empty.
    std::string_view silence;
    /// Why it does nothing, although its class is imported.
    std::string_view idleness;

    [[nodiscard]] bool has(int flags) const { return has_flag(entity, flags); }
    [[nodiscard]] bool is_set(std::string_view key) const { return to_int(entity.get(key)) != 0; }
    [[nodiscard]] bool starts_enabled() const { return !is_set("startdisabled"); }
    [[nodiscard]] float number(std::string_view key, float usual = 0) const { return to_float(entity.get(key), usual); }
    /// The game takes 0 for unset.
    [[nodiscard]] float nonzero(std::string_view key, float usual) const {
        return number(key) == 0 ? usual : number(key);
    }
    [[nodiscard]] float meters(std::string_view key) const { return number(key) * meters_per_unit; }
    /// Nothing for a key below 0.
    [[nodiscard]] std::optional<float> unless_negative(std::string_view key) const {
        return number(key) < 0 ? std::nullopt : std::optional{number(key)};
    }
    [[nodiscard]] Vec3 color(std::string_view key, Vec3 usual) const;
    /// Where a key's pitch, yaw and roll point, in the object's frame.
    [[nodiscard]] Vec3 direction(std::string_view key) const;

    /// The first that a key names.
    [[nodiscard]] logic::Ref ref(std::string_view key) const;
    [[nodiscard]] std::vector<logic::Ref> ids_of(std::span<const std::size_t> nodes) const;
    /// That of a key, or else the game's usual one.
    [[nodiscard]] logic::SoundName sound(std::string_view key, const std::string& usual = {}) const;

    /// Of its brushes or its model, in its own frame.
    [[nodiscard]] Box bounds() const;
    [[nodiscard]] scene::Hulls hulls() const;
    /// Gives one without colliders a shape to be touched and used by.
    void need_shape() const;

    void add(logic::Component component) const { node.wiring.components.push_back(std::move(component)); }
};

}  // namespace dh::source
