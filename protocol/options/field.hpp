#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <tuple>

/// How a plain struct says what its members are called. From one table come its JSON, its validation, its schema and,
/// for options, its command-line flags. A member's default is its initialiser.
///
///     constexpr auto fields(Of<Greeting>) { return std::tuple{Field{&Greeting::name, {"name", "Who to greet."}}}; }
///     constexpr auto names(Of<Mood>) { return std::array{"glad", "sad"}; }
namespace dh::protocol {

template <class T>
struct Of {};

enum class Use : std::uint8_t {
    option,    ///< May be left out. A `--flag` on the command line.
    argument,  ///< Must be given. Positional on the command line.
    optional_argument,
    context,  ///< May be left out. A client fills it in by itself.
};

struct Range {
    double minimum = 0;
    double maximum = 0;
};

struct FieldInfo {
    std::string_view name;
    std::string_view help;
    Use use = Use::option;
    /// What the command line's help calls the value.
    std::string_view placeholder;
    std::optional<Range> range;
    /// The environment variable of a setting.
    std::string_view variable;
};

template <class Struct, class T>
struct Field {
    T Struct::* member;
    FieldInfo info;
};

template <class Struct, class T>
Field(T Struct::*, FieldInfo) -> Field<Struct, T>;

template <class T>
concept Described = requires { fields(Of<T>{}); };

template <class T>
concept NamedEnum = requires { names(Of<T>{}); };

template <Described T>
constexpr auto field_table = fields(Of<T>{});

template <Described T, class Visit>
constexpr void for_each_field(Visit visit) {
    std::apply([&](const auto&... field) { (visit(field.member, field.info), ...); }, field_table<T>);
}

template <NamedEnum T>
[[nodiscard]] constexpr std::string_view name_of(T value) {
    return names(Of<T>{})[static_cast<std::size_t>(value)];
}

/// The parameters of a method that has none.
struct Nothing {};

constexpr auto fields(Of<Nothing> /*tag*/) {
    return std::tuple{};
}

}  // namespace dh::protocol
