#include "platforms/source/import/map_materials.hpp"

#include <map>

#include "core/base/parallel.hpp"
#include "platforms/source/import/material_recipe.hpp"

namespace dh::source {

namespace {

/// What the compiler assumes of a texture that it cannot find.
constexpr Vec2 unknown_mapping_size{128};

struct Usage {
    CompiledLook look;
    std::optional<MaterialLookup> lookup;  ///< Nothing for a marker.
};

std::vector<std::optional<Usage>> find_usages(const bsp::Surfaces& surfaces, std::span<const PlacedFace> faces) {
    std::vector<std::optional<Usage>> usages(surfaces.tex_data.size());
    for (const auto& face : faces) {
        auto& usage = usages[face.tex_info->tex_data];
        if (!usage) usage = Usage{{surfaces.tex_data[face.tex_info->tex_data].reflectivity}};
        if ((face.tex_info->flags & (bsp::surface::translucent | bsp::surface::water)) != 0)
            usage->look.translucent = true;
    }
    return usages;
}

/// The same in every game, so a map needs none installed for it.
MaterialLookup plain_black(const std::string& name) {
    return {name, Vmt{.shader = "unlitgeneric", .parameters = {{"$color", "0"}}}};
}

std::optional<MaterialLookup> look_up(const std::string& reference, const archive::FileStack& files,
                                      Warnings& warnings) {
    const auto name = material_name(reference);
    if (!name) {
        warnings.add("badPath", reference, "The material \"{}\" has no name inside the game's files.", reference);
        return MaterialLookup{"unnamed"};
    }
    if (is_marker(*name)) return std::nullopt;
    if (*name == "tools/toolsblack") return plain_black(*name);
    auto lookup = find_material(files, *name, warnings);
    if (is_marker(lookup.name) || (lookup.vmt && is_marker(*lookup.vmt))) return std::nullopt;
    return lookup;
}

/// Puts each texture into the scene once.
class TextureList {
public:
    explicit TextureList(std::vector<scene::Texture>& textures) : textures_(textures) {}

    std::optional<scene::TextureId> add(std::optional<scene::Texture> texture) {
        if (!texture) return std::nullopt;
        auto& png = texture->png;
        const auto [entry, is_new] = ids_.try_emplace({png.owner, png.path}, textures_.size());
        if (is_new) {
            textures_.push_back(std::move(*texture));
        } else if (textures_[entry->second].png.key != png.key) {
            // Two layers of one owner can each have a file of this name.
            png.path = fmt::format("{}.{}.png", without_suffix(png.path, ".png"), png.key.substr(0, 8));
            return add(std::move(texture));
        }
        return entry->second;
    }

private:
    std::vector<scene::Texture>& textures_;
    std::map<std::pair<std::string, std::string>, scene::TextureId> ids_;
};

/// The game maps by the texture that it finds, whatever size the compiler saw.
Vec2 mapping_size(const MaterialRecipe& recipe, const bsp::TexData& compiled) {
    if (recipe.mapping_size) return {recipe.mapping_size->width, recipe.mapping_size->height};
    return compiled.size.x > 0 && compiled.size.y > 0 ? Vec2{compiled.size} : unknown_mapping_size;
}

}  // namespace

MapMaterials import_map_materials(const bsp::Surfaces& surfaces, std::span<const PlacedFace> faces,
                                  const archive::FileStack& files, scene::Scene& scene, Progress& progress) {
    auto usages = find_usages(surfaces, faces);
    parallel_for(usages.size(), [&](std::size_t entry) {
        throw_if_canceled(progress.stop());
        if (auto& usage = usages[entry])
            usage->lookup = look_up(surfaces.material_names[entry], files, progress.warnings());
    });

    // Cubemap patches make many entries of one material.
    MapMaterials result{std::vector<MaterialSlot>(usages.size())};
    std::map<std::string_view, std::size_t> numbers;
    std::vector<std::pair<const MaterialLookup*, CompiledLook>> distinct;
    for (std::size_t entry = 0; entry < usages.size(); ++entry) {
        const auto& usage = usages[entry];
        if (!usage || !usage->lookup) continue;
        const auto [number, is_new] = numbers.try_emplace(usage->lookup->name, distinct.size());
        if (is_new) distinct.emplace_back(&*usage->lookup, usage->look);
        if (is_new && !usage->lookup->vmt) ++result.missing;
        result.slots[entry].material = scene.materials.size() + number->second;
    }

    std::vector<MaterialRecipe> recipes(distinct.size());
    progress.expect_items(distinct.size());
    parallel_for(distinct.size(), [&](std::size_t number) {
        const auto& [lookup, look] = distinct[number];
        recipes[number] = translate_material(*lookup, look, files, progress);
        progress.item_done(lookup->name);
    });

    for (std::size_t entry = 0; entry < usages.size(); ++entry) {
        auto& [material, size] = result.slots[entry];
        if (material) size = mapping_size(recipes[*material - scene.materials.size()], surfaces.tex_data[entry]);
    }
    TextureList textures{scene.textures};
    for (auto& recipe : recipes) {
        recipe.material.base_color = textures.add(std::move(recipe.base_color));
        recipe.material.normal = textures.add(std::move(recipe.normal));
        recipe.material.second_color = textures.add(std::move(recipe.second_color));
        scene.materials.push_back(std::move(recipe.material));
    }
    return result;
}

}  // namespace dh::source
