#include "platforms/source/formats/vmt.hpp"

#include <algorithm>

#include "core/archive/content_path.hpp"
#include "platforms/source/formats/key_values.hpp"
#include "platforms/source/formats/values.hpp"
#include "platforms/source/formats/vmt_conditions.hpp"

namespace dh::source {

namespace {

constexpr std::size_t max_patch_depth = 10;

enum class NewKeys : bool { ignored, added };

void patch_block(KeyValue& target, const KeyValue& changes, NewKeys new_keys) {
    for (const auto& change : changes.children) {
        auto* existing = target.find(change.key);
        if (existing == nullptr) {
            if (new_keys == NewKeys::added) target.children.push_back(change);
        } else if (existing->is_block && change.is_block) {
            patch_block(*existing, change, new_keys);
        } else {
            *existing = change;
        }
    }
}

bool only_picks_cubemap(const KeyValue& block) {
    return std::ranges::all_of(block.children, [](const KeyValue& entry) {
        if (entry.is_block) return only_picks_cubemap(entry);
        return equals_ignoring_case(entry.key, "$envmap") || equals_ignoring_case(entry.key, "include");
    });
}

/// The compiler names its cubemap patches `maps/<map>/<material>_<x>_<y>_<z>`.
std::optional<std::string> material_under_cubemap_name(std::string_view name) {
    const auto map_end = name.find('/', 5);
    if (!name.starts_with("maps/") || map_end == std::string_view::npos) return std::nullopt;
    name.remove_prefix(map_end + 1);
    for (int coordinate = 0; coordinate < 3; ++coordinate) {
        const auto underscore = name.find_last_not_of("-0123456789");
        if (underscore == std::string_view::npos || underscore + 1 == name.size() || name[underscore] != '_') {
            return std::nullopt;
        }
        name = name.substr(0, underscore);
    }
    return std::string{name};
}

class Resolver {
public:
    Resolver(const archive::FileStack& files, Warnings& warnings) : files_(files), warnings_(warnings) {}

    struct Resolved {
        std::string name;
        std::optional<KeyValue> shader_block;
        std::size_t layer = 0;
    };

    Resolved resolve(const std::string& name, std::size_t first_layer, std::size_t depth) {
        const auto path = vmt_path(name);
        const auto found = files_.find(path, first_layer);
        if (!found) {
            // Tools that strip a pakfile leave the faces naming its patches.
            if (const auto base = material_under_cubemap_name(name); base && depth < max_patch_depth)
                return resolve(*base, 0, depth + 1);
            warnings_.add("unresolved", name, "The material {} is in none of the places searched.", name);
            return {name};
        }
        auto file = read_key_values(found->file, path, warnings_);
        const auto block = std::ranges::find_if(file.children, &KeyValue::is_block);
        if (block == file.children.end()) throw Error{Code::file_damaged, "{} has no shader block in it.", path};
        // Keys that a brace too many has shut out were meant to be inside.
        std::copy_if(block + 1, file.children.end(), std::back_inserter(block->children),
                     [](const KeyValue& entry) { return !entry.is_block; });
        if (!equals_ignoring_case(block->key, "patch")) return {name, std::move(*block), found->layer};
        return apply_patch(name, *block, found->layer, depth);
    }

private:
    Resolved apply_patch(const std::string& name, const KeyValue& patch, std::size_t layer, std::size_t depth) {
        const auto included = archive::content_path(patch.get("include"));
        if (!included || !included->starts_with("materials/")) {
            throw Error{Code::file_damaged, "The patch {} includes no material.", vmt_path(name)};
        }
        if (depth == max_patch_depth) {
            warnings_.add("includeDepth", name, "The patch {} includes itself, or goes more than {} deep.",
                          vmt_path(name), max_patch_depth);
            return {name};
        }
        const std::string base_name{without_suffix(without_prefix(*included, "materials/"), ".vmt")};
        // A patch with the name of what it includes means the copy behind it.
        auto base = resolve(base_name, base_name == name ? layer + 1 : files_.first_of_owner(layer), depth + 1);
        if (!base.shader_block && !only_picks_cubemap(patch) && !files_.layer_with(vmt_path(base_name))) {
            warnings_.add("missingInclude", name, "The patch {} includes {}, which is missing.", name, base_name);
        }
        if (!base.shader_block || only_picks_cubemap(patch)) return base;

        if (const auto* inserts = patch.find("insert")) patch_block(*base.shader_block, *inserts, NewKeys::added);
        if (const auto* replaces = patch.find("replace")) patch_block(*base.shader_block, *replaces, NewKeys::ignored);
        return {name, std::move(base.shader_block), layer};
    }

    const archive::FileStack& files_;
    Warnings& warnings_;
};

/// Mapbase prefixes its copies of the shaders.
std::string plain_shader_name(std::string_view shader) {
    return std::string{without_prefix(without_suffix(without_suffix(lower(shader), "_dx9"), "_hdr"), "sdk_")};
}

std::vector<Proxy> proxies_in(const std::vector<KeyValue>& block) {
    std::vector<Proxy> proxies;
    for (const auto& entry : block) {
        if (!entry.is_block) continue;
        auto& proxy = proxies.emplace_back(Proxy{entry.key});
        for (const auto& key : entry.children) proxy.keys.emplace(lower(key.key), lower(trim(key.value)));
    }
    return proxies;
}

/// Within a block the first of two equal keys wins, a key whose condition holds beats a plain one, and a sub-block
/// that applies beats both.
void flatten(const KeyValue& block, Vmt& vmt) {
    for (const bool conditional : {false, true}) {
        for (auto entry = block.children.rbegin(); entry != block.children.rend(); ++entry) {
            const auto key = lower(entry->key);
            const auto mark = key.find('?');
            if (entry->is_block || (mark != std::string::npos) != conditional) continue;
            if (!conditional) vmt.parameters[key] = entry->value;
            if (conditional && condition_holds(key.substr(0, mark)))
                vmt.parameters[key.substr(mark + 1)] = entry->value;
        }
    }
    if (block.find("proxies") != nullptr) vmt.proxies = proxies_in(block.block("proxies"));
    for (const auto& entry : block.children) {
        if (entry.is_block && condition_holds(lower(entry.key))) flatten(entry, vmt);
    }
    for (const auto* ending : {"_hdr_dx9", "_dx9_hdr", "_dx9", "_dx90"}) {
        if (const auto* own = block.find(vmt.shader + ending)) {
            flatten(*own, vmt);
            return;
        }
    }
}

}  // namespace

std::string_view Vmt::get(std::string_view key) const {
    const auto found = parameters.find(key);
    return found == parameters.end() ? std::string_view{} : trim(found->second);
}

bool Vmt::is_on(std::string_view key) const {
    return to_int(get(key)) != 0;
}

float Vmt::number_of(const Proxy& proxy, std::string_view key, float fallback) const {
    const auto found = proxy.keys.find(key);
    if (found == proxy.keys.end()) return fallback;
    const std::string_view text = found->second;
    if (!text.starts_with('$')) return to_float(text, fallback);
    const auto bracket = std::min(text.find('['), text.size());
    const auto element = std::clamp(to_int(without_prefix(text.substr(bracket), "[")), 0, 2);
    return to_vector(get(text.substr(0, bracket)), Vec3{fallback})[element];
}

std::optional<std::string> material_name(std::string_view reference) {
    const auto path = archive::content_path(reference);
    return path ? std::optional{std::string{without_suffix(*path, ".vmt")}} : std::nullopt;
}

std::string vmt_path(std::string_view name) {
    return fmt::format("materials/{}.vmt", name);
}

MaterialLookup find_material(const archive::FileStack& files, const std::string& name, Warnings& warnings,
                             std::size_t first_layer) {
    MaterialLookup lookup{name};
    warnings.attempt("materialUnreadable", name, [&] {
        auto resolved = Resolver{files, warnings}.resolve(name, first_layer, 0);
        lookup.name = std::move(resolved.name);
        if (!resolved.shader_block) return;
        const auto shader = plain_shader_name(resolved.shader_block->key);
        lookup.vmt = Vmt{.shader = shader,
                         .layer = resolved.layer,
                         .owner = files.layers()[resolved.layer].owner,
                         .asset_prefix = files.layers()[resolved.layer].asset_prefix};
        flatten(*resolved.shader_block, *lookup.vmt);
    });
    return lookup;
}

}  // namespace dh::source
