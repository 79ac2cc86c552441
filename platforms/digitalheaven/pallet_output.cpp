#include "platforms/digitalheaven/pallet_output.hpp"

#include <atomic>

#include "core/base/parallel.hpp"
#include "core/scene/checker.hpp"
#include "platforms/digitalheaven/layout.hpp"
#include "platforms/digitalheaven/map_file.hpp"
#include "platforms/digitalheaven/material_file.hpp"
#include "platforms/gltf/scene_glb.hpp"

namespace dh::digitalheaven {

namespace {

std::set<std::string> owners_in(const scene::Scene& scene) {
    std::set<std::string> owners;
    for (const auto& texture : scene.textures) owners.insert(texture.png.owner);
    for (const auto& material : scene.materials) owners.insert(material.owner);
    return owners;
}

/// Says how many had to be made.
std::size_t put_textures(const scene::Scene& scene, PalletSet& pallets, Progress& progress) {
    std::atomic<std::size_t> converted = 0;
    progress.expect_items(scene.textures.size());
    parallel_for(scene.textures.size(), [&](std::size_t id) {
        const auto& texture = scene.textures[id];
        auto& folder = pallets.folder(texture.png.owner);
        if (!folder.is_current(texture.png.path, texture.png.key)) {
            const auto [png, key] = scene::produce_or_checker(texture, progress);
            folder.put(texture.png.path, png, key);
            ++converted;
        }
        if (const auto settings = texture_settings_text(texture)) {
            folder.put(texture.png.path + ".dh-tex-settings", bytes_of(*settings));
        }
        progress.item_done(texture.png.path);
    });
    return converted;
}

}  // namespace

scene::WrittenScene write_pallets(const scene::Scene& scene, const Path& root, const scene::MakeReport& make_report,
                                  Progress& progress) {
    progress.start_step("textures");
    PalletSet pallets{root, scene, owners_in(scene), progress};
    const auto converted = put_textures(scene, pallets, progress);
    progress.finish_step(
        fmt::format("{} converted, {} up to date", counted(converted, "texture"), scene.textures.size() - converted));

    progress.start_step("write");
    const MapPaths paths{scene.name};
    auto& own = pallets.folder("");
    std::string map;
    in_parallel({
        [&] {
            progress.expect_items(scene.materials.size());
            for (const auto& material : scene.materials) {
                pallets.folder(material.owner)
                    .put(material_path(material), bytes_of(material_text(material, scene, pallets)));
                progress.item_done(material.name);
            }
            map = map_text(scene, pallets);
        },
        [&] { own.put(paths.model, gltf::geometry_glb(scene)); },
        [&] {
            if (scene.lightmap) own.put(paths.lightmap, image::encode_hdr(scene.lightmap->atlas));
        },
    });
    pallets.put_manifests();

    auto files = pallets.barcodes();
    files.push_back(paths.map);
    own.put(paths.report, bytes_of(make_report(files)));
    own.put(paths.map, bytes_of(map));
    const auto counts = pallets.commit();
    progress.finish_step(scene::describe(counts));
    return {own.full_path(paths.map), own.full_path(paths.report), pallets.ids(), counts};
}

}  // namespace dh::digitalheaven
