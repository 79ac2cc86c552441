#include "platforms/source/mount/layer_plan.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "core/archive/folder.hpp"
#include "core/archive/unwrapped.hpp"
#include "core/base/parallel.hpp"
#include "core/os/file.hpp"
#include "platforms/source/formats/open_archive.hpp"
#include "platforms/source/formats/vpk.hpp"
#include "platforms/source/mount/downloads.hpp"
#include "platforms/source/mount/owners.hpp"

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

bool is_current_copy(const Path& copy, const Path& packed) {
    // Copying a whole install gives its files new times, in no particular order.
    constexpr std::chrono::minutes slack{10};
    const auto copy_stamp = os::stamp_of(copy);
    const auto packed_stamp = os::stamp_of(packed);
    return copy_stamp && packed_stamp && copy_stamp->age() < packed_stamp->age() + slack;
}

bool holds_archive(const Path& file) {
    try {
        return is_archive(archive::Blob::of_file(file, {}));
    } catch (const Error&) {
        return false;
    }
}

/// By name, so that a damaged one is reported; by content only where no name says.
std::vector<Path> archives_of_item(const Path& folder, const std::vector<os::FolderEntry>& contents) {
    const bool any_is_named = std::ranges::any_of(contents, is_named_as_archive, &os::FolderEntry::name);
    std::vector<Path> archives;
    for (const auto& [name, kind] : contents) {
        auto file = folder / to_path(name);
        if (kind == os::FileKind::file && (any_is_named ? is_named_as_archive(name) : holds_archive(file)))
            archives.push_back(std::move(file));
    }
    return archives;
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

void LayerPlan::add_addon_folder(const Path& folder, archive::Layer layer) {
    add({Kind::addon_folder, folder, std::move(layer)});
}

void LayerPlan::add_item(const Path& folder, archive::Layer layer, std::string unpacked_items) {
    add({Kind::item, folder, std::move(layer), std::move(unpacked_items)});
}

void LayerPlan::append(LayerPlan later) {
    for (auto& entry : later.entries_) add(std::move(entry));
}

std::vector<archive::Layer> LayerPlan::open_entry(const Entry& entry, WarmContent& warm, Progress& progress) {
    if (entry.kind == Kind::loose_files) return {open_folder_layer(entry.path, entry.layer)};
    std::vector<archive::Layer> opened;
    if (entry.kind == Kind::archive) {
        try_archives({&entry.path, 1}, entry.layer, warm, progress, opened);
        for (auto& layer : opened) {
            if (const auto wrapper = extension_of(entry.path) == ".zip" ? wrapper_in(*layer.files) : std::nullopt)
                layer.files = std::make_shared<archive::Unwrapped>(layer.files, *wrapper);
        }
        return opened;
    }

    const auto contents = os::list_folder(entry.path);
    if (entry.kind == Kind::addon_folder) {
        opened.push_back(open_folder_layer(entry.path, entry.layer));
        for (const auto& file : contents) {
            if (!lower(file.name).ends_with("_dir.vpk") && !lower(file.name).ends_with(".gma")) continue;
            auto layer = entry.layer;
            layer.name += '/' + valid_utf8(file.name);
            try_archives(std::array{entry.path / to_path(file.name)}, layer, warm, progress, opened);
        }
        return opened;
    }

    const auto archives = archives_of_item(entry.path, contents);
    if (archives.empty() && !contents.empty()) return {open_folder_layer(entry.path, entry.layer)};
    for (const auto& file : archives) {
        const bool may_have_copy = to_text(file).ends_with(".bin") && !entry.unpacked_items.empty();
        const auto copy = may_have_copy ? to_path(entry.unpacked_items) / (entry.path.filename() += ".gma") : Path{};
        if (may_have_copy && is_current_copy(copy, file)) {
            try_archives(std::array{copy, file}, entry.layer, warm, progress, opened);
        } else {
            try_archives({&file, 1}, entry.layer, warm, progress, opened);
        }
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
    for (auto& some : opened) layers.append_range(std::views::as_rvalue(some));
    std::ranges::stable_partition(layers, std::not_fn(is_download));
    return layers;
}

}  // namespace dh::source
