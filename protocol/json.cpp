#include "protocol/json.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"

namespace dh::protocol::detail {

namespace {
constexpr std::size_t longest_quote = 80;
}

void append_string(std::string& out, std::string_view text) {
    const auto is_plain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; };
    if (std::ranges::all_of(text, is_plain)) {
        out.append(1, '"').append(text).append(1, '"');
    } else {
        out += compact_json(text);
    }
}

void throw_expected(std::string_view label, std::string_view expected, const Json& given) {
    throw Error{Code::invalid_params, "{} must be {}, not {}.", label, expected,
                compact_json(given).substr(0, longest_quote)};
}

std::string read_string(const Json& json, std::string_view label) {
    if (!json.is_string()) throw_expected(label, "a string", json);
    return json.get<std::string>();
}

double read_number(const Json& json, std::string_view label, Range range, bool whole) {
    const auto* kind = whole ? "a whole number" : "a number";
    if (!json.is_number() || (whole && std::trunc(json.get<double>()) != json.get<double>()))
        throw_expected(label, kind, json);
    const auto number = json.get<double>();
    if (number < range.minimum || number > range.maximum) {
        throw_expected(label, fmt::format("{} from {} to {}", kind, range.minimum, range.maximum), json);
    }
    return number;
}

std::size_t read_choice(const Json& json, std::string_view label, std::span<const char* const> choices) {
    const auto given = text_in(json);
    const auto choice =
        std::ranges::find_if(choices, [&](const char* name) { return equals_ignoring_case(name, given); });
    if (choice == choices.end()) throw_expected(label, join({choices.begin(), choices.end()}, " or "), json);
    return static_cast<std::size_t>(choice - choices.begin());
}

void check_object(const Json& json, std::string_view label, std::span<const FieldInfo> fields, UnknownKeys unknown) {
    if (!json.is_object()) throw_expected(label, "an object of named values", json);
    for (const auto& field : fields) {
        if (field.use == Use::argument && member(json, field.name).is_null()) {
            throw Error{Code::invalid_params, "{} is required.", field.name};
        }
    }
    if (unknown == UnknownKeys::ignored) return;
    for (const auto& given : json.items()) {
        if (std::ranges::any_of(fields,
                                [&](const auto& field) { return equals_ignoring_case(field.name, given.key()); }))
            continue;
        std::vector<std::string> names;
        for (const auto& field : fields) names.emplace_back(field.name);
        throw Error{Code::invalid_params, "{} has no \"{}\"; it takes {}.", label, given.key().substr(0, longest_quote),
                    names.empty() ? "nothing" : join(names, ", ")};
    }
}

}  // namespace dh::protocol::detail
