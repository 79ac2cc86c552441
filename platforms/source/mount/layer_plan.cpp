#include "platforms/source/mount/layer_plan.hpp"

#include <algorithm>
#include <array>

#include "core/archive/folder.hpp"
#include "core/base/parallel.hpp"
#include "core/os/file.hpp"
#include "platforms/source/formats/vpk.hpp"

namespace dh::source {

namespace {

archive::Layer open_folder_layer(const Path& folder, archive::Layer layer) {
    layer.files = std::make_shared<archive::Folder>(folder, layer.name);
    layer.location = to_text(folder);
    return layer;
}

/// Adds the first of `copies` that opens. One that Steam is rewriting right now is as good as damaged.
void try_archives(std::span<const Path> copies, const archive::Layer& layer, WarmContent& warm, Progress& progress,
                  std::vector<archive::Layer>& opened) {
    for (const auto& file : copies) {
        try {
            opened.push_back(open_archive_layer(file, layer, warm, progress.stop()));
            return;
        } catch (const Error& error) {
            if (error.code() == Code::canceled) throw;
            if (&file == &copies.back())
                progress.warnings().add("damagedArchive", layer.name, "{} is not mounted: {}", layer.name,
                                        error.what());
        }
    }
}

}  // namespace

bool is_named_as_archive(std::string_view file_name) {
    const auto name = lower(file_name);
    const auto is_its_ending = [&](const char* extension) { return name.ends_with(extension); };
    return std::ranges::any_of(std::array{".gma", ".bin", ".vpk", ".zip"}, is_its_ending) &&
           !vpk_directory_of_chunk(name);
}

archive::Layer open_archive_layer(const Path& file, archive::Layer layer, WarmContent& warm,
                                  const std::stop_token& stop) {
    const auto archive = warm.archive(file, stop);
    layer.files = archive->for_job(stop);
    layer.location = to_text(file);
    layer.title = archive->title();
    return layer;
}

void LayerPlan::add(Entry entry) {
    if (places_.insert(to_text(entry.path)).second) entries_.push_back(std::move(entry));
}

void LayerPlan::add_archive(const Path& file, archive::Layer layer) {
    add({Kind::archive, file, std::move(layer)});
}

void LayerPlan::add_loose_files(const Path& folder, archive::Layer layer) {
    add({Kind::loose_files, folder, std::move(layer)});
}

void LayerPlan::add_item(const Path& folder, archive::Layer layer, Path unpacked_copy) {
    add({Kind::item, folder, std::move(layer), std::move(unpacked_copy)});
}

std::vector<archive::Layer> LayerPlan::open_entry(const Entry& entry, WarmContent& warm, Progress& progress) {
    if (entry.kind == Kind::loose_files) return {open_folder_layer(entry.path, entry.layer)};
    std::vector<archive::Layer> opened;
    if (entry.kind == Kind::archive) {
        try_archives({&entry.path, 1}, entry.layer, warm, progress, opened);
        return opened;
    }

    auto contents = os::list_folder(entry.path);
    if (contents.empty()) return {};
    std::erase_if(contents, [](const os::FolderEntry& file) {
        return file.kind != os::FileKind::file || !is_named_as_archive(file.name);
    });
    if (contents.empty()) return {open_folder_layer(entry.path, entry.layer)};
    for (const auto& file : contents) {
        const std::array copies{entry.unpacked_copy, entry.path / to_path(file.name)};
        const bool has_copy = lower(file.name).ends_with(".bin") && os::is_file(entry.unpacked_copy);
        try_archives(std::span{copies}.subspan(has_copy ? 0 : 1), entry.layer, warm, progress, opened);
    }
    return opened;
}

std::vector<archive::Layer> LayerPlan::open(WarmContent& warm, Progress& progress) const {
    std::vector<std::vector<archive::Layer>> opened(entries_.size());
    progress.expect_items(entries_.size());
    parallel_for(entries_.size(), [&](std::size_t index) {
        opened[index] = open_entry(entries_[index], warm, progress);
        progress.item_done(entries_[index].layer.name);
    });

    std::vector<archive::Layer> layers;
    for (auto& some : opened) std::ranges::move(some, std::back_inserter(layers));
    return layers;
}

}  // namespace dh::source
