#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/archive/file_stack.hpp"
#include "core/base/warnings.hpp"

namespace dh::source {

/// Keys in lower case, with their `$` or `%`.
using VmtKeys = std::map<std::string, std::string, std::less<>>;

/// Code of the game's that changes a material's parameters as it is drawn.
struct Proxy {
    std::string name;
    VmtKeys keys;
};

/// A material with its patches applied and its conditions decided as on a DirectX 9 PC at the highest settings, with
/// HDR on.
struct Vmt {
    std::string shader;  ///< Lower case, without a `_dx9` ending.
    VmtKeys parameters;
    std::vector<Proxy> proxies;
    std::size_t layer = 0;
    /// These two are its layer's.
    std::string owner;
    std::string asset_prefix;

    /// Empty when it is not set.
    [[nodiscard]] std::string_view get(std::string_view key) const;
    [[nodiscard]] bool is_on(std::string_view key) const;
    /// A proxy's key that is a number, or names a parameter that is one.
    [[nodiscard]] float number_of(const Proxy& proxy, std::string_view key, float fallback) const;
};

struct MaterialLookup {
    /// Without `materials/` and `.vmt`. A patch that only picks a cubemap has the name of what it includes.
    std::string name;
    /// Nothing when the material is in no layer, or cannot be read. A warning has said which.
    std::optional<Vmt> vmt;
};

/// `reference` in the one spelling that names a material, or nothing when it leads out of the game's files.
[[nodiscard]] std::optional<std::string> material_name(std::string_view reference);

[[nodiscard]] std::string vmt_path(std::string_view name);

[[nodiscard]] MaterialLookup find_material(const archive::FileStack& files, const std::string& name, Warnings& warnings,
                                           std::size_t first_layer = 0);

}  // namespace dh::source
