#include "platforms/source/import/models/model_files.hpp"

#include <set>

#include "core/archive/content_path.hpp"

namespace dh::source {

namespace {

constexpr std::uint64_t max_model_file_size = 512 << 20;

std::optional<archive::StoredFile> first_of(const archive::FileStack& files, const std::vector<std::string>& paths,
                                            std::size_t layer) {
    for (const auto& path : paths) {
        if (auto found = files.find(path, layer)) return std::move(found->file);
    }
    return std::nullopt;
}

std::string beside(std::string_view model, std::string_view ending) {
    return fmt::format("{}{}", without_suffix(model, ".mdl"), ending);
}

/// A model that was renamed still names the `.ani` that it was compiled with.
AnimationFiles with_blocks(const archive::FileStack& files, const std::string& path, const archive::FoundFile& found,
                           const studio::Mdl& mdl) {
    if (mdl.block_file.empty()) return {found.file};
    return {found.file, first_of(files, {mdl.block_file, beside(path, ".ani")}, found.layer)};
}

}  // namespace

Buffer read_whole(const std::optional<archive::StoredFile>& file, const std::stop_token& stop) {
    if (!file) return {};
    if (file->size() > max_model_file_size)
        throw Error{Code::limit_exceeded, "{} is larger than the limit of {} MB.", file->name(),
                    max_model_file_size >> 20};
    return file->head(file->size(), stop);
}

studio::Mdl read_mdl(const archive::StoredFile& file, const std::stop_token& stop) {
    return {read_whole(file, stop), file.name()};
}

ModelFiles find_companions(const archive::FileStack& files, const std::string& path, const archive::FoundFile& found,
                           const studio::Mdl& mdl) {
    const auto required = [&](const std::vector<std::string>& paths) {
        auto file = first_of(files, paths, found.layer);
        if (!file) throw Error{Code::file_missing, "{} needs {}, which is missing.", path, paths.front()};
        return file;
    };
    ModelFiles model{with_blocks(files, path, found, mdl)};
    if (mdl.has_meshes()) {
        model.vertices = required({beside(path, ".vvd")});
        model.strips = required(
            {beside(path, ".dx90.vtx"), beside(path, ".dx80.vtx"), beside(path, ".sw.vtx"), beside(path, ".vtx")});
    }
    // The game takes an included model's physics before the model's own.
    std::vector<std::string> physics;
    physics.reserve(mdl.includes.size() + 1);
    for (const auto& include : mdl.includes) physics.push_back(beside(lower(include), ".phy"));
    physics.push_back(beside(path, ".phy"));
    model.physics = first_of(files, physics, found.layer);
    return model;
}

std::deque<IncludedModel> read_includes(const archive::FileStack& files, const std::string& path, std::size_t layer,
                                        const studio::Mdl& mdl, Warnings& warnings, const std::stop_token& stop) {
    std::deque<IncludedModel> models;
    std::set seen{path};
    for (std::vector pending(mdl.includes.rbegin(), mdl.includes.rend());
         !pending.empty() && seen.size() <= studio::max_includes;) {
        const auto next = archive::content_path(pending.back()).value_or(pending.back());
        pending.pop_back();
        if (!seen.insert(next).second) continue;
        warnings.attempt("missingInclude", next, [&] {
            const auto found = files.find(next, files.first_of_owner(layer));
            if (!found)
                throw Error{Code::file_missing, "The included model {} is missing, and its animations with it.", next};
            auto included = read_mdl(found->file, stop);
            pending.insert(pending.end(), included.includes.rbegin(), included.includes.rend());
            auto its_files = with_blocks(files, next, *found, included);
            models.push_back({std::move(its_files), std::move(included)});
        });
    }
    return models;
}

}  // namespace dh::source
