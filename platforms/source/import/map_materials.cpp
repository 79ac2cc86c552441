#include "platforms/source/import/map_materials.hpp"

#include "core/base/parallel.hpp"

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
    if (is_marker(lookup)) return std::nullopt;
    return lookup;
}

/// The game maps by the texture that it finds, whatever size the compiler saw.
Vec2 mapping_size(std::optional<image::Size> found, const bsp::TexData& compiled) {
    if (found) return {found->width, found->height};
    return compiled.size.x > 0 && compiled.size.y > 0 ? Vec2{compiled.size} : unknown_mapping_size;
}

}  // namespace

std::vector<MaterialSlot> import_map_materials(const bsp::Surfaces& surfaces, std::span<const PlacedFace> faces,
                                               const archive::FileStack& files, MaterialLibrary& library,
                                               Progress& progress) {
    auto usages = find_usages(surfaces, faces);
    parallel_for(usages.size(), [&](std::size_t entry) {
        throw_if_canceled(progress.stop());
        if (auto& usage = usages[entry])
            usage->lookup = look_up(surfaces.material_names[entry], files, progress.warnings());
    });

    std::vector<std::size_t> entries;
    std::vector<MaterialRequest> requests;
    for (std::size_t entry = 0; entry < usages.size(); ++entry) {
        auto& usage = usages[entry];
        if (!usage || !usage->lookup) continue;
        entries.push_back(entry);
        requests.push_back({std::move(*usage->lookup), usage->look});
    }
    std::vector<MaterialSlot> slots(usages.size());
    for (auto entry = entries.begin(); const auto& [id, size] : library.add(requests)) {
        slots[*entry] = {id, mapping_size(size, surfaces.tex_data[*entry])};
        ++entry;
    }
    return slots;
}

}  // namespace dh::source
