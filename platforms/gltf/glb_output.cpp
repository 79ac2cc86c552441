#include "platforms/gltf/glb_output.hpp"

#include "core/base/parallel.hpp"
#include "core/os/file.hpp"
#include "core/scene/names.hpp"
#include "core/store/safe_name.hpp"
#include "platforms/gltf/scene_glb.hpp"

namespace dh::gltf {

namespace {

/// Where GLBs go. Safe from any thread.
class GlbFolder {
public:
    GlbFolder(const Path& out, Progress& progress)
        : named_file_(names_glb_file(out) ? to_text(out.filename()) : ""),
          folder_(named_file_.empty() ? out : out.parent_path(), progress),
          progress_(progress) {}

    [[nodiscard]] store::OutputFolder& folder() { return folder_; }

    [[nodiscard]] std::string free_name(const std::string& name, const store::Origin& origin,
                                        const archive::Blob& glb) {
        if (!named_file_.empty()) return named_file_;
        for (std::size_t attempt = 0;; ++attempt) {
            auto file = candidate_name(name, attempt) + ".glb";
            if (!is_free(file, origin, glb)) continue;
            if (const std::scoped_lock lock{mutex_}; !taken_.insert(file).second) continue;
            if (attempt > 0)
                progress_.warnings().add("renamed", file,
                                         "{}.glb is from another import, or was changed by hand, so this one is {}.",
                                         name, file);
            return file;
        }
    }

    void put(const std::string& file, const archive::Blob& glb) {
        named_file_.empty() ? folder_.put(file, glb) : folder_.overwrite(file, glb);
    }

private:
    [[nodiscard]] bool is_free(const std::string& file, const store::Origin& origin, const archive::Blob& glb) const {
        const auto holder = folder_.holder_of(file);
        if (holder == store::Holder::nobody) return true;
        const auto earlier = folder_.index().imports.find(file);
        const bool is_same_input =
            earlier != folder_.index().imports.end() && earlier->second.origin.is_same_input(origin);
        return (holder == store::Holder::us && is_same_input) || folder_.holds(file, glb.hash(progress_.stop()));
    }

    std::string named_file_;
    store::OutputFolder folder_;
    Progress& progress_;
    std::mutex mutex_;
    std::set<std::string> taken_;
};

struct Item {
    std::string name;
    store::Origin origin;
};

/// With names that differ, though two owners may each have one path.
std::vector<Item> items_of(const scene::Scene& scene) {
    std::vector<Item> items;
    items.reserve(scene.models.empty() ? scene.materials.size() : scene.models.size());
    for (const auto& model : scene.models) items.push_back({model.path, {model.place, model.key}});
    for (const auto& material : scene.materials) {
        const auto owners_place = scene.provenance.owner_places.find(material.owner);
        const auto place = Hasher{}
                               .add(material.owner)
                               .add(material.path)
                               .add(owners_place == scene.provenance.owner_places.end() ? "" : owners_place->second)
                               .finish();
        if (scene.models.empty()) items.push_back({material.path, {place, place}});
    }
    scene::UniqueNames names;
    for (auto& item : items) item.name = names.add(items.size() == 1 ? last_name(item.name) : item.name);
    return items;
}

}  // namespace

bool names_glb_file(const Path& out) {
    return equals_ignoring_case(to_text(out.extension()), ".glb") && !os::is_folder(out);
}

scene::WrittenScene write_glb(const scene::Scene& scene, const Path& out, const std::string& name,
                              const scene::MakeReport& make_report, store::JobCache& cache, Progress& progress) {
    auto document = std::make_unique<CompleteGlb>(scene, cache.whole(), progress);
    progress.run_step("models", [&] { return counted(document->add_level(), "model") + " decoded"; });
    progress.run_step("textures", [&] {
        scene::AssetMaker maker{cache, progress};
        progress.expect_items(document->image_count());
        document->add_images(maker, [&](std::string_view image) { progress.item_done(image); });
        return maker.describe("texture", "converted");
    });

    progress.start_step("write");
    const auto glb = document->finish(scene.name);
    GlbFolder output{out, progress};
    auto& folder = output.folder();
    const auto file = output.free_name(store::safe_name(name), scene.provenance.origin, glb);
    const auto report = to_text(to_path(file).stem()) + scene::report_ending;
    folder.put(report, bytes_of(make_report({file})));
    output.put(file, glb);
    document.reset();  // Its scratch files would be flushed along with the output.
    folder.claim(file, scene.provenance.origin);
    const auto files = store::OutputFolder::commit(std::array{&folder});
    progress.finish_step(store::describe(files));
    const auto paths = folder.full_paths();
    return {.map = folder.full_path(file),
            .report = folder.full_path(report),
            .files = files,
            .state = {paths, store::OutputFolder::stamps_of(paths)}};
}

scene::WrittenContent write_content_glbs(const scene::Scene& scene, const Path& out, store::JobCache& cache,
                                         Progress& progress) {
    const auto items = items_of(scene);
    if (items.size() > 1 && names_glb_file(out))
        throw Error{Code::invalid_params, "{} is one file, and there are {} to write; name a folder.", to_text(out),
                    items.size()};

    progress.start_step("write");
    GlbFolder output{out, progress};
    scene::AssetMaker maker{cache, progress};
    std::vector<std::string> files(items.size());
    progress.expect_items(items.size());
    parallel_for(items.size(), [&](std::size_t index) {
        const auto& [name, origin] = items[index];
        CompleteGlb document{scene, cache.whole(), progress};
        scene.models.empty() ? document.add_swatch(index) : document.add_model(scene.models[index]);
        document.add_images(maker, [](std::string_view) {});
        const auto glb = document.finish(last_name(name));
        output.put(files[index] = output.free_name(name, origin, glb), glb);
        progress.item_done(name);
    });

    scene::WrittenContent written;
    for (std::size_t index = 0; index < items.size(); ++index) {
        output.folder().claim(files[index], items[index].origin, {files[index]});
        written.items.push_back(output.folder().full_path(files[index]));
    }
    written.files = store::OutputFolder::commit(std::array{&output.folder()});
    progress.finish_step(store::describe(written.files));
    return written;
}

}  // namespace dh::gltf
