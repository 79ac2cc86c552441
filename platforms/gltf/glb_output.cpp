#include "platforms/gltf/glb_output.hpp"

#include "core/os/file.hpp"
#include "core/store/safe_name.hpp"
#include "platforms/gltf/scene_glb.hpp"

namespace dh::gltf {

namespace {

bool is_free(const store::OutputFolder& folder, const std::string& file, const store::Origin& origin, Bytes glb) {
    const auto holder = folder.holder_of(file);
    if (holder == store::Holder::nobody) return true;
    const auto earlier = folder.index().imports.find(file);
    if (holder == store::Holder::us && earlier != folder.index().imports.end() &&
        earlier->second.origin.is_same_input(origin)) {
        return true;
    }
    return folder.holds(file, glb);
}

std::string free_name(const store::OutputFolder& folder, const std::string& name, const store::Origin& origin,
                      Bytes glb, Warnings& warnings) {
    for (std::size_t attempt = 0;; ++attempt) {
        auto file = scene::candidate_name(name, attempt) + ".glb";
        if (!is_free(folder, file, origin, glb)) continue;
        if (attempt > 0) {
            warnings.add("renamed", file, "{}.glb is another map, or was changed by hand, so this one is {}.", name,
                         file);
        }
        return file;
    }
}

}  // namespace

bool names_glb_file(const Path& out) {
    return equals_ignoring_case(to_text(out.extension()), ".glb") && !os::is_folder(out);
}

scene::WrittenScene write_glb(const scene::Scene& scene, const Path& out, const std::string& name,
                              const scene::MakeReport& make_report, Progress& progress) {
    progress.start_step("textures");
    const auto textures = encode_textures(scene, progress);
    progress.finish_step(fmt::format("{} converted", counted(scene.textures.size(), "texture")));

    progress.start_step("write");
    const auto glb = complete_glb(scene, textures);
    const bool is_named = names_glb_file(out);
    store::OutputFolder folder{is_named ? out.parent_path() : out, progress};
    const auto file =
        is_named ? to_text(out.filename())
                 : free_name(folder, store::safe_name(name), scene.provenance.origin, glb, progress.warnings());
    const auto report = to_text(to_path(file).stem()) + ".import-report.json";

    folder.put(report, bytes_of(make_report({file})));
    if (is_named) {
        folder.overwrite(file, glb);
    } else {
        folder.put(file, glb);
    }
    folder.claim(file, scene.provenance.origin);
    const auto files = store::OutputFolder::commit(std::array{&folder});
    progress.finish_step(scene::describe(files));
    return {.map = folder.full_path(file), .report = folder.full_path(report), .files = files};
}

}  // namespace dh::gltf
