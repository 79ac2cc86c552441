#include "core/logic/logic_json.hpp"

#include <boost/mp11/algorithm.hpp>

#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "core/logic/members.hpp"

namespace dh::logic {

namespace {

namespace describe = boost::describe;
using boost::mp11::mp_for_each;

/// In the order of `Component`.
constexpr auto component_types = std::to_array<std::string_view>(
    {"dh.mover",    "dh.mover",        "dh.mover",           "dh.waypoint",   "dh.button",     "dh.dial",
     "dh.trigger",  "dh.filter",       "dh.teleport",        "dh.push",       "dh.damage",     "dh.spawner",
     "dh.mapStart", "dh.relay",        "dh.timer",           "dh.counter",    "dh.random",     "dh.branch",
     "dh.emitter",  "dh.ambienceZone", "dh.ambienceTrigger", "dh.switch",     "dh.breakable",  "dh.animator",
     "dh.lamp",     "dh.particles",    "dh.message",         "dh.screenFade", "dh.screenShake"});
static_assert(component_types.size() == std::variant_size_v<Component>);

template <class T, template <class...> class Template>
constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class T>
concept FloatVector = std::is_same_v<T, Vec2> || std::is_same_v<T, Vec3>;

template <class T, class Visit>
void for_each_member(T& record, Visit visit) {
    mp_for_each<describe::describe_members<std::remove_const_t<T>, describe::mod_public | describe::mod_inherited>>(
        [&](auto member) {
            static const auto name = camel_case(member.name);
            visit(name, record.*member.pointer);
        });
}

/// Null for one that holds nothing.
template <class T>
Json json_of(const T& value) {
    Json json;
    if constexpr (describe::has_describe_members<T>::value) {
        json = Json::object();
        for_each_member(value, [&](const std::string& name, const auto& member) {
            if (auto inner = json_of(member); !inner.is_null()) json[name] = std::move(inner);
        });
    } else if constexpr (describe::has_describe_enumerators<T>::value) {
        json = describe::enum_to_string(value, "");
    } else if constexpr (std::is_enum_v<T>) {
        json = name_of(value);
    } else if constexpr (std::is_same_v<T, Value>) {
        json = value_json(value);
    } else if constexpr (is_a<T, std::optional>) {
        json = value ? json_of(*value) : Json{};
    } else if constexpr (std::is_same_v<T, std::vector<std::string>> || std::is_same_v<T, std::string>) {
        json = value.empty() ? Json{} : Json(value);
    } else if constexpr (is_a<T, std::vector>) {
        for (const auto& element : value) json.push_back(json_of(element));
    } else if constexpr (is_a<T, std::map>) {
        for (const auto& [key, element] : value) json[key] = json_of(element);
    } else if constexpr (FloatVector<T>) {
        for (int axis = 0; axis < T::length(); ++axis) json.push_back(json_of(value[axis]));
    } else if constexpr (std::is_same_v<T, float>) {
        json = short_number(bounded(value));
    } else {
        json = value;
    }
    return json;
}

void require(bool holds, std::string_view label, const Json& json) {
    if (!holds) throw Error{Code::file_damaged, "{} cannot be {:.60}.", label, compact_json(json)};
}

void read_into(Input& input, const Json& json, std::string_view label) {
    const auto found = json.is_string() ? input_named(json.get_ref<const std::string&>()) : std::nullopt;
    require(found.has_value(), label, json);
    input = found.value_or(input);
}

void read_into(Output& output, const Json& json, std::string_view label) {
    const auto found = json.is_string() ? output_named(json.get_ref<const std::string&>()) : std::nullopt;
    require(found.has_value(), label, json);
    output = found.value_or(output);
}

template <class T>
void read_into(T& value, const Json& json, std::string_view label) {
    if constexpr (describe::has_describe_members<T>::value) {
        require(json.is_object(), label, json);
        for_each_member(value, [&](const std::string& name, auto& member) {
            if (const auto given = json.find(name); given != json.end()) read_into(member, *given, name);
        });
    } else if constexpr (std::is_enum_v<T>) {
        require(json.is_string() && describe::enum_from_string(json.get_ref<const std::string&>().c_str(), value),
                label, json);
    } else if constexpr (std::is_same_v<T, Value>) {
        value = read_value(json);
    } else if constexpr (is_a<T, std::optional>) {
        if (!json.is_null()) read_into(value.emplace(), json, label);
    } else if constexpr (is_a<T, std::vector>) {
        require(json.is_array(), label, json);
        for (const auto& element : json) read_into(value.emplace_back(), element, label);
    } else if constexpr (is_a<T, std::map>) {
        require(json.is_object(), label, json);
        for (const auto& item : json.items()) read_into(value[item.key()], item.value(), item.key());
    } else if constexpr (FloatVector<T>) {
        require(json.is_array() && json.size() == T::length(), label, json);
        for (int axis = 0; axis < T::length(); ++axis) read_into(value[axis], json[axis], label);
    } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, int>) {
        require(json.is_number(), label, json);
        value = static_cast<T>(bounded(json.get<double>()));
    } else {
        require(json.type() == Json(value).type(), label, json);
        value = json.get<T>();
    }
}

template <class T>
T read_as(const Json& json, std::string_view label) {
    T value{};
    read_into(value, json, label);
    return value;
}

}  // namespace

Json value_json(const Value& value) {
    if (const auto* text = std::get_if<std::string>(&value)) return *text;
    return std::holds_alternative<float>(value) ? json_of(number_of(value)) : json_of(list_of(value));
}

Value read_value(const Json& json) {
    if (json.is_null()) return {};
    if (json.is_boolean()) return json.get<bool>() ? 1.0F : 0.0F;
    if (json.is_string()) return json.get<std::string>();
    return json.is_array() ? Value{read_as<std::vector<float>>(json, "value")} : read_as<float>(json, "value");
}

Json component_json(const Component& component) {
    auto json = std::visit([](const auto& one) { return json_of(one); }, component);
    json["$type"] = component_types[component.index()];
    if (const auto* mover = std::get_if<Mover>(&component))
        json["motion"] = mover->distance == 0 && mover->angle != 0 ? "rotate" : "slide";
    if (std::holds_alternative<Spinner>(component)) json["motion"] = "spin";
    if (std::holds_alternative<PathMover>(component)) json["motion"] = "path";
    return json;
}

std::optional<Component> read_component(const Json& json) {
    require(json.contains("$type"), "A component", json);
    const auto type = read_as<std::string>(json["$type"], "$type");
    const auto* found = std::ranges::find(component_types, type);
    if (found == component_types.end()) return std::nullopt;
    const auto motion = json.value("motion", Json{});
    if (motion == "spin") return read_as<Spinner>(json, type);
    if (motion == "path") return read_as<PathMover>(json, type);
    require(motion.is_null() || motion == "slide" || motion == "rotate", "motion", motion);
    return boost::mp11::mp_with_index<component_types.size()>(found - component_types.begin(), [&](auto index) {
        return Component{read_as<std::variant_alternative_t<index, Component>>(json, type)};
    });
}

Json connections_json(const std::vector<Connection>& connections) {
    return json_of(connections);
}

std::vector<Connection> read_connections(const Json& json) {
    return read_as<std::vector<Connection>>(json, "connections");
}

Json audio_json(const Audio& audio) {
    return json_of(audio);
}

Audio read_audio(const Json& json) {
    return read_as<Audio>(json, "audio");
}

}  // namespace dh::logic
