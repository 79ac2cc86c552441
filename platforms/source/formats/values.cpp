#include "platforms/source/formats/values.hpp"

#include <algorithm>
#include <limits>

#include "core/base/text.hpp"

namespace dh::source {

namespace {

constexpr std::string_view element_separators = " \t\r\n,[]{}";

template <class T>
T to_number(std::string_view text, T fallback) {
    constexpr double limit = std::numeric_limits<int>::max();
    const auto number = leading_number(text);
    return number ? static_cast<T>(std::clamp(*number, -limit, limit)) : fallback;
}

}  // namespace

float to_float(std::string_view text, float fallback) {
    return to_number(text, fallback);
}

int to_int(std::string_view text, int fallback) {
    return to_number(text, fallback);
}

Vec3 to_vector(std::string_view text, Vec3 fallback) {
    const auto elements = split(text, element_separators);
    for (int axis = 0; axis < std::min<std::ptrdiff_t>(3, std::ssize(elements)); ++axis) {
        fallback[axis] = to_float(elements[axis], fallback[axis]);
    }
    return fallback;
}

Vec3 to_factors(std::string_view text, Vec3 fallback) {
    const auto factors = to_vector(text, fallback);
    return split(text, element_separators).size() == 1 ? Vec3{factors.x} : factors;
}

Vec3 to_color(std::string_view text, Vec3 fallback) {
    const float full = text.find_first_of("{}") == std::string_view::npos ? 1 : 255;
    return to_factors(text, fallback * full) / full;
}

bool is_whole_color(std::string_view text) {
    const auto elements = split(text, element_separators);
    const auto is_number = [](std::string_view element) { return leading_number(element).has_value(); };
    return text.starts_with('[') == text.ends_with(']') && text.starts_with('{') == text.ends_with('}') &&
           (elements.size() == 1 || elements.size() >= 3) && std::ranges::all_of(elements, is_number);
}

}  // namespace dh::source
