#pragma once

#include "core/scene/writer.hpp"
#include "daemon/pipelines/importing.hpp"
#include "platforms/source/import/content_use.hpp"
#include "protocol/results.hpp"

namespace dh::daemon::pipelines {

/// What one import of a map read, wrote and said. It is kept in the cache, and while all of it holds the same request
/// has nothing to do.
struct Receipt {
    Hash map;
    /// `circumstances_of` the import. Empty when it must not be repeated from here.
    Hash circumstances;
    source::Lookups lookups;
    std::vector<std::string> missing_paths;
    Hash suppliers;
    scene::OutputState output;
    /// Its timings have each step's summary.
    protocol::ImportMapResult result;
    std::vector<Warning> warnings;
};

/// The same for requests that would import one map into one place.
[[nodiscard]] Hash receipt_key(const source::LocatedMap& located, const Destination& destination);
/// Of all else that decides the output: this program, the options, the layers, and what mounting them warned of.
[[nodiscard]] Hash circumstances_of(const protocol::ImportMapOptions& options, const source::LocatedMap& located,
                                    const Warnings& warnings);
[[nodiscard]] Hash digest_of(const std::vector<source::Supplier>& suppliers);

[[nodiscard]] std::optional<Receipt> find_receipt(const store::JobCache& cache, const Hash& key);
/// Also remembers `options` for `find_request`.
void store_receipt(store::JobCache& cache, const Hash& key, const Receipt& receipt,
                   const protocol::ImportMapOptions& options);
/// The request that last wrote a map file or GLB.
[[nodiscard]] std::optional<protocol::ImportMapOptions> find_request(const store::Cache& cache, const Path& written);

}  // namespace dh::daemon::pipelines
