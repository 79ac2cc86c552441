#include "platforms/digitalheaven/avatars/definition.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace dh::digitalheaven {

Json read_definition(const archive::Blob& file) {
    auto json = parse_json(read_text(file.read_all(), file.name()), file.name(), JsonDialect::jsonc);
    if (!json.is_object()) throw Error{Code::file_damaged, "{} holds no JSON object.", file.name()};
    return json;
}

const Json& required(const Json& object, std::string_view key) {
    return has(object, key) ? member(object, key) : object.at(key);
}

std::string choice_in(const Json& object, std::string_view key) {
    return lower(member_or(object, key, std::string{}));
}

void merge_over(Json& lower_layer, const Json& layer) {
    if (!layer.is_object()) {
        lower_layer = layer;
        return;
    }
    if (!lower_layer.is_object()) lower_layer = Json::object();
    for (const auto& entry : layer.items()) {
        auto key = entry.key();
        for (const auto& earlier : lower_layer.items()) {
            if (equals_ignoring_case(earlier.key(), key)) key = earlier.key();
        }
        entry.value().is_null() ? void(lower_layer.erase(key)) : merge_over(lower_layer[key], entry.value());
    }
}

}  // namespace dh::digitalheaven
