#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "protocol/options/field.hpp"
#include "protocol/parameter.hpp"

/// Described structs to JSON, from JSON, and as JSON Schema.
namespace dh::protocol {

enum class UnknownKeys : bool { refused, ignored };

namespace detail {

template <class T, template <class...> class Template>
constexpr bool is_a = false;
template <template <class...> class Template, class... Args>
constexpr bool is_a<Template<Args...>, Template> = true;

/// A value of any shape, such as a job's result.
using AnyJson = std::shared_ptr<const Json>;

template <class T>
constexpr bool may_be_absent = is_a<T, std::optional> || std::is_same_v<T, AnyJson>;

template <Described T>
constexpr auto field_infos = std::apply(
    [](const auto&... field) { return std::array<FieldInfo, sizeof...(field)>{field.info...}; }, field_table<T>);

void append_string(std::string& out, std::string_view text);
[[noreturn]] void throw_expected(std::string_view label, std::string_view expected, const Json& given);
[[nodiscard]] std::string read_string(const Json& json, std::string_view label);
[[nodiscard]] double read_number(const Json& json, std::string_view label, Range range, bool whole);
[[nodiscard]] std::size_t read_choice(const Json& json, std::string_view label, std::span<const char* const> choices);
void check_object(const Json& json, std::string_view label, std::span<const FieldInfo> fields, UnknownKeys unknown);

template <class T>
Range range_of(const FieldInfo& info) {
    // Whole numbers pass through a double, as they do in every JavaScript client.
    constexpr double exact = 1ULL << 53;
    return info.range.value_or(Range{std::max<double>(-exact, std::numeric_limits<T>::lowest()),
                                     std::min<double>(exact, static_cast<double>(std::numeric_limits<T>::max()))});
}

}  // namespace detail

/// Straight to text, since a listing can have half a million entries. A member that holds nothing is left out.
template <class T>
void append_json(std::string& out, const T& value) {
    if constexpr (Described<T>) {
        out += '{';
        for_each_field<T>([&]<class Struct, class Member>(Member Struct::* member, const FieldInfo& info) {
            if constexpr (detail::may_be_absent<Member>) {
                if (!(value.*member)) return;
            }
            out.append(out.back() == '{' ? "\"" : ",\"").append(info.name).append("\":");
            append_json(out, value.*member);
        });
        out += '}';
    } else if constexpr (NamedEnum<T>) {
        detail::append_string(out, name_of(value));
    } else if constexpr (detail::may_be_absent<T>) {
        value ? append_json(out, *value) : void(out += "null");
    } else if constexpr (detail::is_a<T, std::vector>) {
        out += '[';
        for (const auto& element : value) append_json(out.back() == '[' ? out : out += ',', element);
        out += ']';
    } else if constexpr (detail::is_a<T, std::map>) {
        out += '{';
        for (const auto& [key, element] : value) {
            detail::append_string(out.back() == '{' ? out : out += ',', key);
            append_json(out += ':', element);
        }
        out += '}';
    } else if constexpr (std::is_same_v<T, std::string>) {
        detail::append_string(out, value);
    } else if constexpr (std::is_integral_v<T>) {
        out += fmt::format("{}", value);
    } else {
        out += compact_json(value);
    }
}

template <class T>
[[nodiscard]] std::string json_text(const T& value) {
    std::string text;
    append_json(text, value);
    return text;
}

template <class T>
[[nodiscard]] Json to_json(const T& value) {
    return parse_json(json_text(value), "A value");
}

/// Sets what `json` states and leaves the rest, so that layers can be read over one another. Throws `invalid_params`,
/// calling the value `label`.
template <class T>
void read_into(T& value, const Json& json, std::string_view label, UnknownKeys unknown, const FieldInfo& field = {}) {
    if constexpr (Described<T>) {
        detail::check_object(json, label, detail::field_infos<T>, unknown);
        for_each_field<T>([&](auto own, const FieldInfo& info) {
            if (const auto& given = member(json, info.name); !given.is_null())
                read_into(value.*own, given, info.name, unknown, info);
        });
    } else if constexpr (NamedEnum<T>) {
        value = static_cast<T>(detail::read_choice(json, label, names(Of<T>{})));
    } else if constexpr (detail::is_a<T, std::optional>) {
        read_into(value.emplace(), json, label, unknown, field);
    } else if constexpr (detail::is_a<T, std::vector>) {
        if (!json.is_array()) detail::throw_expected(label, "a list", json);
        value.clear();
        for (const auto& element : json) read_into(value.emplace_back(), element, label, unknown, field);
    } else if constexpr (detail::is_a<T, std::map>) {
        if (!json.is_object()) detail::throw_expected(label, "an object of names and values", json);
        for (const auto& entry : json.items()) read_into(value[entry.key()], entry.value(), label, unknown, field);
    } else if constexpr (std::is_same_v<T, detail::AnyJson>) {
        value = std::make_shared<const Json>(json);
    } else if constexpr (std::is_same_v<T, std::string>) {
        value = detail::read_string(json, label);
    } else if constexpr (std::is_same_v<T, bool>) {
        if (!json.is_boolean()) detail::throw_expected(label, "true or false", json);
        value = json.get<bool>();
    } else {
        value = static_cast<T>(detail::read_number(json, label, detail::range_of<T>(field), std::is_integral_v<T>));
    }
}

template <Described T>
[[nodiscard]] T from_json(const Json& json, UnknownKeys unknown = UnknownKeys::ignored) {
    T value{};
    read_into(value, json, "params", unknown);
    return value;
}

template <class T>
[[nodiscard]] Json schema_of(const FieldInfo& field = {}) {
    Json schema = Json::object();
    if constexpr (Described<T>) {
        schema = {{"type", "object"}, {"properties", Json::object()}};
        for_each_field<T>([&]<class Struct, class Member>(Member Struct::* /*member*/, const FieldInfo& info) {
            schema["properties"][info.name] = schema_of<Member>(info);
            if (!detail::may_be_absent<Member>) schema["required"].push_back(info.name);
        });
    } else if constexpr (NamedEnum<T>) {
        schema = {{"type", "string"}, {"enum", names(Of<T>{})}};
    } else if constexpr (detail::is_a<T, std::optional>) {
        return schema_of<typename T::value_type>(field);
    } else if constexpr (detail::is_a<T, std::vector>) {
        schema = {{"type", "array"}, {"items", schema_of<typename T::value_type>()}};
    } else if constexpr (detail::is_a<T, std::map>) {
        schema = {{"type", "object"}, {"additionalProperties", schema_of<typename T::mapped_type>()}};
    } else if constexpr (!std::is_same_v<T, detail::AnyJson>) {
        schema["type"] = std::is_same_v<T, std::string> ? "string"
                         : std::is_same_v<T, bool>      ? "boolean"
                         : std::is_integral_v<T>        ? "integer"
                                                        : "number";
    }
    if (field.range) schema.update({{"minimum", field.range->minimum}, {"maximum", field.range->maximum}});
    if (!field.help.empty()) schema["description"] = field.help;
    return schema;
}

template <Described T>
[[nodiscard]] std::vector<Parameter> parameters_of() {
    std::vector<Parameter> parameters;
    const T defaults{};
    for_each_field<T>([&]<class Struct, class Member>(Member Struct::* member, const FieldInfo& info) {
        auto schema = schema_of<Member>(info);
        if (auto value = protocol::to_json(defaults.*member); info.use == Use::option && !value.is_null()) {
            schema["default"] = std::move(value);
        }
        parameters.push_back({info, std::move(schema), [info](const Json& json, std::string_view label) {
                                  Member value{};
                                  read_into(value, json, label, UnknownKeys::refused, info);
                              }});
    });
    return parameters;
}

}  // namespace dh::protocol
