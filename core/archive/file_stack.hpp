#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/archive/file_source.hpp"

namespace dh::archive {

struct Layer {
    /// For people, and for reports: it names no place on this computer.
    std::string name;
    /// The pallet of whoever made these bytes. Empty for the content of the map that is being imported.
    std::string owner;
    std::shared_ptr<const FileSource> files;
    /// Set when another place could have the same `owner`.
    Hash owner_place;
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

    /// `reference` may be spelled in any way that `content_path` takes. The search starts at `first_layer`, and only
    /// then tries the layers in front of it.
    [[nodiscard]] std::optional<FoundFile> find(std::string_view reference, std::size_t first_layer = 0) const;

private:
    std::vector<Layer> layers_;
};

}  // namespace dh::archive
