#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <vector>

#include "core/archive/blob.hpp"

namespace dh::store {

/// Files by the key of what they were made from, for one daemon's jobs. Each entry carries a check of itself, so one
/// that is torn or damaged is a miss, and one that cannot be written is done without. Safe from any thread.
class Cache {
public:
    /// One that keeps nothing.
    Cache() = default;
    explicit Cache(const Path& folder);

    [[nodiscard]] std::optional<Buffer> find(const Hash& key) const;
    /// Past `limit` bytes in all, what was used longest ago makes room.
    void store(const Hash& key, Bytes bytes, std::uint64_t limit);

    /// A name for a file that the caller removes, and that the next daemon removes if it does not. Empty when there is
    /// no folder.
    [[nodiscard]] Path scratch_path();
    /// Where those are.
    [[nodiscard]] const Path& scratch_folder() const { return scratch_; }

private:
    [[nodiscard]] Path path_of(const Hash& key) const;
    /// Gives the size that is left.
    [[nodiscard]] std::uint64_t shrink_to(std::uint64_t size) const;

    Path entries_;
    Path scratch_;
    std::atomic<std::size_t> scratch_count_ = 0;
    std::mutex mutex_;
    /// Not known before the first store. It overcounts entries that were stored twice, until the next shrink.
    std::optional<std::uint64_t> size_;
};

/// One job's use of the cache.
class JobCache {
public:
    enum class Reuse : bool { nothing, all };

    JobCache(Cache& cache, std::uint64_t limit, Reuse reuse) : cache_(cache), limit_(limit), reuse_(reuse) {}

    /// Whether earlier work counts, in the cache or in the output.
    [[nodiscard]] bool reuses() const { return reuse_ == Reuse::all; }
    [[nodiscard]] std::optional<Buffer> find(const Hash& key) const {
        return reuses() ? cache_.find(key) : std::nullopt;
    }
    void store(const Hash& key, Bytes bytes) { cache_.store(key, bytes, limit_); }
    [[nodiscard]] Cache& whole() const { return cache_; }

private:
    Cache& cache_;
    std::uint64_t limit_;
    Reuse reuse_;
};

}  // namespace dh::store
