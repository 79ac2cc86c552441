#include "platforms/digitalheaven/pallet_output.hpp"

#include "core/base/parallel.hpp"
#include "core/scene/asset_maker.hpp"
#include "platforms/digitalheaven/layout.hpp"
#include "platforms/digitalheaven/map_file.hpp"
#include "platforms/digitalheaven/map_side_files.hpp"
#include "platforms/digitalheaven/material_file.hpp"
#include "platforms/digitalheaven/object_files.hpp"
#include "platforms/gltf/model_writer.hpp"
#include "platforms/gltf/scene_glb.hpp"

namespace dh::digitalheaven {

namespace {

/// The files that a scene's content comes to, each once.
class Contents {
public:
    explicit Contents(const scene::Scene& scene) : scene_(scene) {
        for (scene::MaterialId id = 0; id < scene.materials.size(); ++id) add_material(id, scene::no_tint);
        for (scene::ModelId id = 0; id < scene.models.size(); ++id) {
            const auto& model = scene.models[id];
            owners.insert(model.owner);
            meshes.emplace_back(id, false);
            if (uses_included_clips(model)) meshes.emplace_back(id, true);
            for (const auto& [skin, slots] : model.skins) add_object({id, skin});
            if (scene.nodes.empty() && uses_included_clips(model)) add_object({.model = id, .is_animated = true});
        }
        for (const auto& [file, recording] : scene.recordings) owners.insert(recording.owner);
        for (const auto& node : scene.nodes) {
            if (node.instance) add_objects(look_of(node, *node.instance, scene), node.instance->later_skins);
            if (node.sprite) add_material(node.sprite->material, node.tint);
            if (!node.mesh) continue;
            for (const auto& primitive : scene.meshes[*node.mesh].primitives)
                add_material(primitive.material, node.tint);
        }
    }

    std::set<std::string> owners;
    std::vector<scene::TextureId> textures;
    std::vector<scene::Material> materials;
    /// Each with whether it has the included clips.
    std::vector<std::pair<scene::ModelId, bool>> meshes;
    std::vector<ObjectLook> objects;

private:
    void add_material(scene::MaterialId id, scene::Tint tint) {
        if (!seen_materials_.emplace(id, scene::tint_suffix(tint)).second) return;
        auto& material = materials.emplace_back(with_atlases_in_place(scene::tinted(scene_.materials[id], tint)));
        owners.insert(material.owner);
        material.for_each_texture([&](scene::TextureId texture) {
            if (!seen_textures_.insert(texture).second) return;
            textures.push_back(texture);
            owners.insert(scene_.textures[texture].png.owner);
        });
    }

    void add_objects(ObjectLook look, const std::set<std::size_t>& later_skins) {
        add_object(look);
        for (const auto skin : later_skins) {
            look.skin = skin;
            add_object(look);
        }
    }

    void add_object(const ObjectLook& look) {
        if (!seen_objects_.insert(object_file(look, scene_)).second) return;
        objects.push_back(look);
        if (const auto inherited = look.inherited()) add_object(*inherited);
        for (const auto& [slot, material] : scene_.models[look.model].skins.at(look.skin))
            add_material(material, look.tint);
    }

    const scene::Scene& scene_;
    std::set<std::pair<scene::MaterialId, std::string>> seen_materials_;
    std::set<scene::TextureId> seen_textures_;
    std::set<PalletFile> seen_objects_;
};

/// Opens the pallets and runs the steps up to `write`, which it starts.
class ContentWriter {
public:
    ContentWriter(const scene::Scene& scene, const Path& root, store::JobCache& cache, Progress& progress)
        : scene_(scene), cache_(cache), progress_(progress), contents_(scene) {
        progress.run_step("models", [&] {
            pallets_ = std::make_unique<PalletSet>(root, scene, contents_.owners, progress);
            return put_meshes();
        });
        progress.run_step("textures", [&] { return put_textures(); });
        progress.start_step("write");
    }

    [[nodiscard]] PalletSet& pallets() { return *pallets_; }

    [[nodiscard]] std::size_t definition_count() const { return contents_.materials.size() + contents_.objects.size(); }

    /// Materials and objects. Each is an item of the count that the caller has begun.
    void put_definitions() {
        const auto& materials = contents_.materials;
        parallel_for(definition_count(), [&](std::size_t index) {
            if (index < materials.size()) {
                put({materials[index].owner, material_path(materials[index])},
                    material_text(materials[index], scene_, pallets()));
            } else {
                const auto& look = contents_.objects[index - materials.size()];
                put(object_file(look, scene_), object_text(look, scene_, pallets(), progress_.warnings()));
            }
        });
    }

private:
    void put(const PalletFile& file, const std::string& text) {
        pallets_->folder(file.owner).put(file.path, bytes_of(text));
        progress_.item_done(file.path);
    }

    std::string put_meshes() {
        scene::AssetMaker maker{cache_, progress_};
        progress_.expect_items(contents_.meshes.size());
        parallel_for(contents_.meshes.size(), [&](std::size_t index) {
            const auto& model = scene_.models[contents_.meshes[index].first];
            const bool is_animated = contents_.meshes[index].second;
            Hasher key;
            key.add(model.key).add(model.path).add(is_animated ? model.included_key : "");
            const auto clips = clips_in_mesh(model, is_animated);
            for (const auto clip : clips) key.add(model.clips[clip].name);
            const auto file = mesh_file(model, is_animated, scene_);
            maker.put(pallets_->folder(file.owner), file.path, key.finish(), [&](Warnings& warnings) {
                return gltf::model_glb(model, model.load(clips, warnings, progress_.stop()));
            });
            progress_.item_done(model.path);
        });
        return maker.describe("model", "decoded");
    }

    std::string put_textures() {
        scene::AssetMaker maker{cache_, progress_};
        progress_.expect_items(contents_.textures.size());
        parallel_for(contents_.textures.size(), [&](std::size_t index) {
            const auto& texture = scene_.textures[contents_.textures[index]];
            auto& folder = pallets_->folder(texture.png.owner);
            maker.put(folder, texture);
            if (const auto settings = texture_settings_text(texture))
                folder.put(texture.png.path + settings_ending, bytes_of(*settings));
            progress_.item_done(texture.png.path);
        });
        return maker.describe("texture", "converted");
    }

    const scene::Scene& scene_;
    store::JobCache& cache_;
    Progress& progress_;
    Contents contents_;
    std::unique_ptr<PalletSet> pallets_;
};

}  // namespace

scene::WrittenScene write_pallets(const scene::Scene& scene, const Path& root, const scene::MakeReport& make_report,
                                  store::JobCache& cache, Progress& progress) {
    ContentWriter writer{scene, root, cache, progress};
    auto& pallets = writer.pallets();
    const MapPaths paths{scene.name};
    auto& own = pallets.folder("");
    std::string map;
    scene::AssetMaker maker{cache, progress};
    auto jobs = side_file_jobs(scene, own, maker, progress.stop());
    jobs.insert(jobs.begin(), {[&] { map = map_text(scene, pallets); },
                               [&] { own.put(paths.model, gltf::geometry_glb(scene).read_all()); },
                               [&] { writer.put_definitions(); }});
    for (const auto& entry : scene.recordings) {
        jobs.emplace_back([&, &sound = entry.second] {
            maker.put(pallets.folder(sound.owner), sound.path, sound.key,
                      [&](Warnings&) { return sound.produce(progress.stop()); });
        });
    }
    progress.expect_items(writer.definition_count() + jobs.size());
    parallel_for(jobs.size(), [&](std::size_t index) {
        jobs[index]();
        progress.item_done();
    });
    pallets.settle();

    auto files = pallets.barcodes();
    files.push_back(paths.map);
    own.put(paths.report, bytes_of(make_report(files)));
    own.put(paths.map, bytes_of(map));
    const auto counts = pallets.commit();
    auto state = pallets.state();
    progress.finish_step(store::describe(counts));
    return {own.full_path(paths.map), own.full_path(paths.report), pallets.ids(), counts, std::move(state)};
}

scene::WrittenContent write_content_pallets(const scene::Scene& scene, const Path& root, store::JobCache& cache,
                                            Progress& progress) {
    ContentWriter writer{scene, root, cache, progress};
    auto& pallets = writer.pallets();
    progress.expect_items(writer.definition_count());
    writer.put_definitions();
    pallets.settle();
    scene::WrittenContent written{.pallets = pallets.ids(), .files = pallets.commit()};
    const auto add = [&](const PalletFile& file) {
        written.items.push_back(pallets.folder(file.owner).full_path(file.path));
    };
    for (scene::ModelId id = 0; id < scene.models.size(); ++id) add(object_file({id}, scene));
    for (const auto& material : scene.materials) {
        if (scene.models.empty()) add({material.owner, material_path(material)});
    }
    progress.finish_step(store::describe(written.files));
    return written;
}

}  // namespace dh::digitalheaven
