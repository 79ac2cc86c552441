#include "platforms/source/formats/entity_outputs.hpp"

#include <algorithm>
#include <array>

#include "core/base/text.hpp"
#include "platforms/source/formats/values.hpp"

namespace dh::source {

namespace {

std::array<std::string_view, 5> output_fields(std::string_view value, char separator) {
    std::array<std::string_view, 5> fields;
    for (auto& field : fields) {
        field = value.substr(0, value.find(separator));
        value.remove_prefix(std::min(field.size() + 1, value.size()));
    }
    return fields;
}

}  // namespace

EntityOutput parse_output(std::string_view name, std::string_view value, char separator) {
    const auto [target, input, parameter, delay, times] = output_fields(value, separator);
    return {name,
            target,
            input.empty() ? "Use" : input,
            parameter,
            std::max(to_float(delay), 0.0F),
            to_int(times) > 0 ? std::optional{to_int(times)} : std::nullopt};
}

std::vector<EntityOutput> outputs_of(const Entity& entity) {
    constexpr char escape = '\x1b';
    std::vector<EntityOutput> outputs;
    for (const auto& [key, value] : entity.keys) {
        const char separator = !value.contains(escape) ? ',' : escape;
        const bool is_named_so = equals_ignoring_case(key.substr(0, 2), "on");
        if (std::ranges::count(value, separator) < (is_named_so ? 1 : 4)) continue;
        // Nothing marks a key as an output, and a sentence may have four commas too.
        const auto fields = output_fields(value, separator);
        const bool ends_in_numbers =
            leading_number(fields[3]) && leading_number(fields[4]) && !leading_number(fields[1]);
        if (separator == escape || ends_in_numbers || is_named_so)
            outputs.push_back(parse_output(key, value, separator));
    }
    return outputs;
}

}  // namespace dh::source
