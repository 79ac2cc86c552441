#include "platforms/digitalheaven/layout.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/scene/material.hpp"
#include "core/scene/owners.hpp"
#include "core/store/safe_name.hpp"

namespace dh::digitalheaven {

Path pallet_folder(std::string_view id) {
    const auto split_at = id.find('.', id.find('.') + 1);
    return to_path(store::safe_name(id.substr(0, split_at))) / to_path(store::safe_name(id.substr(split_at + 1)));
}

bool is_addons(std::string_view id) {
    return id.starts_with(scene::workshop_owner_prefix) || id.starts_with(scene::addon_owner_prefix) ||
           id.starts_with(scene::download_owner_prefix);
}

bool is_games(std::string_view owner) {
    return !owner.empty() && !is_addons(owner);
}

bool is_derived_texture(std::string_view path) {
    const auto parts = split(last_name(without_suffix(path, ".normal.png")), ".");
    const auto kind = parts.size() - (path.ends_with(".normal.png") ? 1 : 2);
    if (!path.starts_with("textures/") || !path.ends_with(".png") || kind < 2 || kind >= parts.size()) return false;
    return parts[kind - 1].size() == 8 &&
           parts[kind - 1].find_first_not_of("0123456789abcdef") == std::string_view::npos &&
           std::ranges::contains(scene::derived_kinds, parts[kind]);
}

std::string barcode(std::string_view from, std::string_view pallet, std::string_view path) {
    return pallet == from ? std::string{path} : fmt::format("{}:{}", pallet, path);
}

}  // namespace dh::digitalheaven
