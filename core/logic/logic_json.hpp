#pragma once

#include "core/base/json_fwd.hpp"
#include "core/logic/logic.hpp"

/// Logic as a map file has it. A member that is empty is left out, and one that is left out takes its default. The
/// readers throw `file_damaged`, naming the member.
namespace dh::logic {

[[nodiscard]] Json value_json(const Value& value);
[[nodiscard]] Value read_value(const Json& json);

[[nodiscard]] Json component_json(const Component& component);
/// Nothing for one that is no logic.
[[nodiscard]] std::optional<Component> read_component(const Json& json);

[[nodiscard]] Json connections_json(const std::vector<Connection>& connections);
[[nodiscard]] std::vector<Connection> read_connections(const Json& json);

[[nodiscard]] Json audio_json(const Audio& audio);
[[nodiscard]] Audio read_audio(const Json& json);

}  // namespace dh::logic
