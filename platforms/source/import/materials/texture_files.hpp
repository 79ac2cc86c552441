#pragma once

#include <memory>

#include "core/archive/file_stack.hpp"
#include "core/base/progress.hpp"
#include "core/base/warm_cache.hpp"
#include "platforms/source/formats/vtf.hpp"

namespace dh::source {

struct TextureFile {
    /// Without `materials/` and `.vtf`.
    std::string name;
    std::size_t layer = 0;
    vtf::File vtf;
    Hash hash;
    /// What it is imported at.
    image::Size size;
};

/// The textures that one import has looked at, each opened and hashed once. Safe from any thread.
class TextureFiles {
public:
    /// No texture is imported with a side longer than `size_cap`, unless that is 0.
    TextureFiles(const archive::FileStack& files, std::size_t size_cap, Progress& progress)
        : files_(files), size_cap_(size_cap), progress_(progress) {}

    [[nodiscard]] const archive::Layer& layer(std::size_t index) const { return files_.layers()[index]; }
    [[nodiscard]] Progress& progress() const { return progress_; }
    [[nodiscard]] std::size_t scaled_down() const { return scaled_down_; }

    /// Null, after a warning, when it is missing or cannot be read.
    [[nodiscard]] std::shared_ptr<const TextureFile> find(std::string_view reference, std::size_t from_layer);

private:
    using Shared = std::shared_ptr<const TextureFile>;

    [[nodiscard]] Shared open(const std::string& name, const archive::FoundFile& found);

    const archive::FileStack& files_;
    std::size_t size_cap_;
    Progress& progress_;
    WarmCache<Shared> opened_{std::numeric_limits<std::size_t>::max(), [](const Shared&) { return std::size_t{0}; }};
    std::atomic<std::size_t> scaled_down_ = 0;
};

}  // namespace dh::source
