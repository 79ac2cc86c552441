#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "core/base/bytes.hpp"
#include "core/base/hash.hpp"

namespace dh::scene {

/// A file that an import can make, as a recipe: a writer that already has what `key` makes never calls `produce`.
struct Asset {
    /// The pallet of whoever made the source bytes. Empty for the scene's own.
    std::string owner;
    /// Within the owner, and a `store::safe_path`.
    std::string path;
    /// Of the source bytes, the recipe and its stage version.
    Hash key;
    /// Safe from any thread.
    std::function<Buffer(const std::stop_token&)> produce;
};

}  // namespace dh::scene
