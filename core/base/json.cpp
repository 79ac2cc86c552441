#include "core/base/json.hpp"

#include <cmath>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/base/text_cursor.hpp"

namespace dh {

namespace {

constexpr int max_depth = 64;

/// They become spaces, so that an error's line and column stay true.
std::string without_trailing_commas(std::string text) {
    char* comma = nullptr;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto rest = std::string_view{text}.substr(at);
        if (rest.starts_with("//") || rest.starts_with("/*")) {
            at = rest[1] == '/' ? std::min(text.find_first_of("\r\n", at), text.size())
                                : std::min(text.find("*/", at + 2), text.size()) + 1;
        } else if (rest[0] > ' ') {
            if (comma != nullptr && (rest[0] == '}' || rest[0] == ']')) *comma = ' ';
            comma = rest[0] == ',' ? &text[at] : nullptr;
            if (rest[0] != '"') continue;
            for (++at; at < text.size() && text[at] != '"';) at += text[at] == '\\' ? 2 : 1;
        }
    }
    return text;
}

int depth_of(const Json& json, int limit) {
    if (!json.is_structured()) return 0;
    int deepest = 0;
    for (auto child = json.begin(); limit > 0 && child != json.end(); ++child) {
        deepest = std::max(deepest, depth_of(*child, limit - 1));
    }
    return deepest + 1;
}

}  // namespace

const Json& member(const Json& object, std::string_view key) {
    static const Json nothing;
    if (!object.is_object()) return nothing;
    if (const auto exact = object.find(key); exact != object.end()) return *exact;
    for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
        if (equals_ignoring_case(name, key)) return value;
    }
    return nothing;
}

std::string text_in(const Json& value) {
    return value.is_string() ? value.get<std::string>() : "";
}

std::string compact_json(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string pretty_json(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string_view reason_of(const Json::exception& exception) {
    const std::string_view text = exception.what();
    return trim(text.substr(text.find(']') + 1));
}

double short_number(float number) {
    if (std::abs(number) < 1e7F && number == std::trunc(number)) return number + 0.0;
    return leading_number(fmt::format("{}", number)).value_or(0) + 0.0;
}

Json parse_json(std::string_view text, std::string_view what, JsonDialect dialect) {
    try {
        const bool is_empty =
            dialect == JsonDialect::jsonc && !TextCursor{text, {.has_block_comments = true}}.skip_blanks();
        auto json = is_empty ? Json::object()
                    : dialect == JsonDialect::strict
                        ? Json::parse(text)
                        : Json::parse(without_trailing_commas(std::string{text}), nullptr, true, true);
        if (depth_of(json, max_depth) > max_depth) {
            throw Error{Code::limit_exceeded, "{} nests deeper than {} levels.", what, max_depth};
        }
        return json;
    } catch (const Json::exception& exception) {
        const auto reason = reason_of(exception);
        throw Error{Code::file_damaged, "{} is not valid JSON: {}.{}", what, reason,
                    reason.contains("after backslash") ? R"( In a path, write \\ or / for each \.)" : ""};
    }
}

}  // namespace dh
