#pragma once

#include <set>
#include <vector>

#include "core/base/progress.hpp"
#include "platforms/source/mount/warm_content.hpp"

namespace dh::source {

/// The layers of a stack, gathered in order and then opened all at once. A place that is already planned is skipped.
class LayerPlan {
public:
    /// In each of these, `layer` has all but its files and its location.
    void add_archive(const Path& file, archive::Layer layer);
    void add_loose_files(const Path& folder, archive::Layer layer);
    /// Its loose files, then the VPK sets and GMAs at its top.
    void add_addon_folder(const Path& folder, archive::Layer layer);
    /// A Workshop item's folder: the archives in it, or else its loose files. A legacy item is read from
    /// `<unpacked_items>/<its folder's name>.gma` when that is there, and not from before an update.
    void add_item(const Path& folder, archive::Layer layer, std::string unpacked_items);

    void append(LayerPlan later);

    /// On every core. What servers have sent goes last, wherever the game lists it. A damaged archive is a warning, and
    /// the rest mounts.
    [[nodiscard]] std::vector<archive::Layer> open(WarmContent& warm, Progress& progress) const;

private:
    enum class Kind : std::uint8_t { archive, loose_files, addon_folder, item };

    struct Entry {
        Kind kind;
        Path path;
        archive::Layer layer;
        std::string unpacked_items;
    };

    void add(Entry entry);
    [[nodiscard]] static std::vector<archive::Layer> open_entry(const Entry& entry, WarmContent& warm,
                                                                Progress& progress);

    std::vector<Entry> entries_;
    std::set<std::string> places_;
};

/// Throws where `LayerPlan::open` would warn.
[[nodiscard]] archive::Layer open_archive_layer(const Path& file, archive::Layer layer, WarmContent& warm,
                                                const std::stop_token& stop);

/// Whether a file in an addons folder is, by its name, something to mount.
[[nodiscard]] bool is_named_as_archive(std::string_view file_name);

}  // namespace dh::source
