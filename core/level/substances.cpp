#include "core/level/substances.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace dh::level {

namespace {

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](auto part) { return text.starts_with(part); });
}

/// `dev/dev_water2` is, and `metal/watertower001a` is not.
bool is_liquid_by_name(std::string_view path) {
    const auto name = last_name(path);
    if (starts_with_any(name, {"*", "!"}) || mentions_any(path, {"liquids/", "water/", "water@"})) return true;
    if (name == path) return name.starts_with("water");
    const auto stem = name.substr(0, name.find_first_of("0123456789"));
    return without_suffix(stem, "_").ends_with("water") ||
           (starts_with_any(path, {"nature/", "dev/"}) && name.starts_with("water_"));
}

}  // namespace

bool mentions_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](auto part) { return text.contains(part); });
}

Substance substance_named(std::string_view texture) {
    const auto path = lower(texture);
    const auto name = without_prefix(last_name(path), "tools");
    const bool is_tool = mentions_any(path, {"common/", "tools/"}) || !path.contains('/');
    if (is_one_of(name, {"sky", "skybox", "skybox2d"}) || mentions_any(path, {"skies/"}) ||
        without_prefix(path, "textures/").starts_with("sky/") ||
        (name.starts_with("sky") && (!path.contains('/') || name.size() < 6)))
        return Substance::sky;
    // The Quakes' skip is solid, and the later games' is not.
    if ((name == "skip" && !mentions_any(path, {"common/", "tools/"})) ||
        is_one_of(name, {"null", "bevel", "noshader", "__tb_empty"}) ||
        (is_tool && starts_with_any(name, {"caulk", "nodraw"}) && !mentions_any(name, {"nonsolid", "notsolid"})))
        return Substance::hidden;
    if (name == "clip" ||
        (is_tool && (name.ends_with("clip") || starts_with_any(name, {"clip", "invisible", "nosight"}))))
        return Substance::clip;
    if (is_one_of(name, {"trigger", "aaatrigger", "origin", "hint", "skip", "hintskip"}) ||
        (is_tool &&
         starts_with_any(name,
                         {"areaportal", "portal", "antiportal", "clusterportal", "visportal", "lightgrid", "donotenter",
                          "nodrop", "nodraw", "ladder", "trigger", "fog", "block", "occluder", "shadow", "mantle"}) &&
         (path != name || !starts_with_any(name, {"block", "portal", "ladder"}) ||
          is_one_of(name, {"portal", "ladder"}))))
        return Substance::tool;
    if (!is_liquid_by_name(path)) return Substance::drawn;
    return mentions_any(name, {"lava"})    ? Substance::lava
           : mentions_any(name, {"slime"}) ? Substance::slime
                                           : Substance::water;
}

Substance substance_of_contents(std::uint32_t contents, bool is_source) {
    if ((contents & (is_source ? 0xbU : 0x3U)) != 0) return Substance::drawn;
    if ((contents & 0x38) != 0)
        return (contents & 8) != 0 ? Substance::lava : (contents & 0x10) != 0 ? Substance::slime : Substance::water;
    return (contents & 0x30000) != 0 ? Substance::clip : Substance::tool;
}

}  // namespace dh::level
