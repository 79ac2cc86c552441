#include "core/logic/signals.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.hpp"

namespace dh::logic {

namespace {

#define DH_NAME(name) camel_case(#name),

const auto& input_names() {
    static const std::array names{DH_LOGIC_INPUTS(DH_NAME)};
    return names;
}

const auto& output_names() {
    static const std::array names{DH_LOGIC_OUTPUTS(DH_NAME)};
    return names;
}

template <class Signal>
std::optional<Signal> signal_named(std::span<const std::string> names, std::string_view name) {
    const auto found = std::ranges::find_if(names, [&](const auto& one) { return equals_ignoring_case(one, name); });
    return found == names.end() ? std::nullopt : std::optional{static_cast<Signal>(found - names.begin())};
}

}  // namespace

std::string camel_case(std::string_view snake_case) {
    std::string name;
    for (const auto word : split(snake_case, "_")) {
        name += name.empty() ? word.front() : static_cast<char>(word.front() - 'a' + 'A');
        name += word.substr(1);
    }
    return name;
}

const std::string& name_of(Input input) {
    return input_names()[static_cast<std::size_t>(input)];
}

const std::string& name_of(Output output) {
    return output_names()[static_cast<std::size_t>(output)];
}

std::optional<Input> input_named(std::string_view name) {
    return signal_named<Input>(input_names(), name);
}

std::optional<Output> output_named(std::string_view name) {
    return signal_named<Output>(output_names(), name);
}

float bounded(double number) {
    return std::isnan(number) ? 0 : static_cast<float>(std::clamp<double>(number, -largest_number, largest_number));
}

float number_of(const Value& value) {
    if (const auto* number = std::get_if<float>(&value)) return bounded(*number);
    const auto list = list_of(value);
    return list.empty() ? 0 : list.front();
}

std::string text_of(const Value& value) {
    if (const auto* text = std::get_if<std::string>(&value)) return *text;
    return fmt::format("{:g}", fmt::join(list_of(value), " "));
}

std::vector<float> list_of(const Value& value) {
    if (const auto* list = std::get_if<std::vector<float>>(&value)) return *list;
    if (const auto* number = std::get_if<float>(&value)) return {*number};
    std::vector<float> list;
    if (const auto* text = std::get_if<std::string>(&value)) {
        for (const auto word : split(*text, " \t")) list.push_back(bounded(leading_number(word).value_or(0)));
    }
    return list;
}

bool name_matches(std::string_view pattern, std::string_view name) {
    const auto star = pattern.find('*');
    return !name.empty() && equals_ignoring_case(pattern.substr(0, star), name.substr(0, star));
}

}  // namespace dh::logic
