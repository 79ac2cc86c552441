#pragma once

#include "core/store/cache.hpp"

namespace dh::store {

/// Keeps the pieces of a large file for as long as it lives: the first of them in memory, and the rest in the cache's
/// folder. Safe from any thread.
class Spool {
public:
    explicit Spool(Cache& cache, std::uint64_t memory_limit = 192 << 20) : cache_(cache), memory_limit_(memory_limit) {}
    Spool(const Spool&) = delete;
    Spool& operator=(const Spool&) = delete;
    ~Spool();

    [[nodiscard]] archive::Blob hold(Buffer bytes);

private:
    Cache& cache_;
    std::uint64_t memory_limit_;
    std::mutex mutex_;
    std::uint64_t size_ = 0;
    std::vector<Path> files_;
};

}  // namespace dh::store
