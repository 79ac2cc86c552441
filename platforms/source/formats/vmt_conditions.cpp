#include "platforms/source/formats/vmt_conditions.hpp"

#include "core/base/text.hpp"
#include "platforms/source/formats/values.hpp"

namespace dh::source {

namespace {

constexpr int directx_level = 95;
constexpr int gpu_level = 3;

bool word_holds(std::string_view condition) {
    if (condition == "hdr" || condition == "srgb" || condition == "srgb_pc") return true;

    const int ours = condition.starts_with("gpu") ? gpu_level : directx_level;
    condition = without_prefix(condition, "gpu");
    const auto comparison = condition.substr(0, condition.find_first_not_of("<>="));
    const int theirs = to_int(without_prefix(condition.substr(comparison.size()), "dx"));
    if (comparison == ">=") return ours >= theirs;
    if (comparison == ">") return ours > theirs;
    if (comparison == "<=") return ours <= theirs;
    return comparison == "<" && ours < theirs;
}

}  // namespace

bool condition_holds(std::string_view condition) {
    return word_holds(without_prefix(condition, "!")) != condition.starts_with('!');
}

}  // namespace dh::source
