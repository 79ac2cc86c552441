#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/archive/file_source.hpp"
#include "core/archive/glob.hpp"

namespace dh::archive {

enum class LayerRole : std::uint8_t {
    map,    ///< Came with the map that is being imported.
    game,   ///< Everyone who has the game has it.
    addon,  ///< One player's own.
};

struct Layer {
    /// For people, and for reports: it names no place on this computer.
    std::string name;
    /// The pallet of whoever made these bytes. Empty for the pallet of the map that is being imported.
    std::string owner;
    std::shared_ptr<const FileSource> files;
    LayerRole role = LayerRole::game;
    /// Where it is on this computer.
    std::string location;
    /// Set when another place could have the same `owner`.
    Hash owner_place;
    /// What its maker calls it, if anything.
    std::string title;
    /// Put before the paths of what is made from it, where others share its owner. Empty, or ends in a slash.
    std::string asset_prefix;
};

struct FoundFile {
    StoredFile file;
    std::size_t layer;
};

/// Layers searched in order; the first that holds a path wins. A stack never changes, and stacks share their sources.
class FileStack {
public:
    FileStack() = default;
    explicit FileStack(std::vector<Layer> layers) : layers_(std::move(layers)) {}

    [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }
    [[nodiscard]] FileStack with_in_front(Layer layer) const;

    struct Lookup {
        std::string path;
        std::size_t first_layer = 0;
        std::optional<std::size_t> layer;  ///< Nothing when no layer holds it.
    };

    /// Hears of each `find`, on any thread, before the file is opened.
    using Observer = std::function<void(const Lookup&)>;
    [[nodiscard]] FileStack observed_by(Observer observer) &&;

    /// `reference` may be spelled in any way that `content_path` takes. The search starts at `first_layer`, and only
    /// then tries the layers in front of it.
    [[nodiscard]] std::optional<FoundFile> find(std::string_view reference, std::size_t first_layer = 0) const;

    /// Where to look for what a file in `layer` names: from its owner's first layer on, since a game keeps its
    /// materials and their textures in different archives.
    [[nodiscard]] std::size_t first_of_owner(std::size_t layer) const;
    /// Whether `find` would give a content path. The observer hears of it when it would not.
    [[nodiscard]] bool holds(const std::string& path, std::size_t first_layer = 0) const;
    /// The layer that `find` would take a content path from. Opens nothing.
    [[nodiscard]] std::optional<std::size_t> layer_with(std::string_view path, std::size_t first_layer = 0) const;
    /// Every layer that holds a content path, the winner first.
    [[nodiscard]] std::vector<std::size_t> layers_with(std::string_view path) const;

    struct Listed {
        std::string path;
        std::uint64_t size = 0;
        std::size_t layer = 0;
    };

    /// The winning copy of each file that matches, in order of path.
    [[nodiscard]] std::vector<Listed> list(const Glob& glob, const std::stop_token& stop) const;

private:
    std::vector<Layer> layers_;
    Observer observer_;
};

}  // namespace dh::archive
