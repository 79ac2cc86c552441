#pragma once

#include <atomic>

#include "core/base/progress.hpp"
#include "core/scene/material.hpp"
#include "core/store/cache.hpp"
#include "core/store/output_folder.hpp"

namespace dh::scene {

/// Gets assets of one kind at the least cost: from the output, else from the cache, else by making them. Safe from any
/// thread.
class AssetMaker {
public:
    /// Whatever warns is made again by the next import, so that the warning comes again too.
    using Make = std::function<Buffer(Warnings&)>;

    AssetMaker(store::JobCache& cache, Progress& progress) : cache_(cache), progress_(progress) {}

    void put(store::OutputFolder& folder, const std::string& path, const Hash& key, const Make& make);
    /// A texture that turns out to be damaged costs a warning, and draws as the checker.
    void put(store::OutputFolder& folder, const Texture& texture);
    [[nodiscard]] Buffer png_of(const Texture& texture);

    /// "2 textures converted, 1 from the cache, 3 up to date"
    [[nodiscard]] std::string describe(std::string_view noun, std::string_view verb) const;

private:
    struct Made {
        Buffer bytes;
        Hash key;  ///< Empty after a warning.
    };

    [[nodiscard]] Made get(const Hash& key, const Make& make);
    [[nodiscard]] Make png_or_checker(const Texture& texture) const;

    store::JobCache& cache_;
    Progress& progress_;
    std::atomic<std::size_t> made_ = 0;
    std::atomic<std::size_t> cached_ = 0;
    std::atomic<std::size_t> current_ = 0;
};

}  // namespace dh::scene
