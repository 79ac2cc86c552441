#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "core/base/bytes.hpp"
#include "core/base/hash.hpp"
#include "core/base/text.hpp"

namespace dh::archive {

/// Unchanging bytes, read where they lie: a range of a file on disk, or of memory. Cheap to copy and safe to share.
///
/// A file is open only during a read, so any number of blobs cost no handle and block no update. A read of a file
/// that has changed since throws `file_changed`: two versions of a file are never mixed.
class Blob {
public:
    /// Fills `out` from an offset, on any thread.
    using Reader = std::function<void(std::uint64_t offset, MutableBytes out)>;

    Blob() = default;
    Blob(std::uint64_t size, Reader reader, std::string name);
    Blob(Buffer bytes, std::string name);
    [[nodiscard]] static Blob of_file(const Path& path, std::string name);

    /// What errors call these bytes.
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::uint64_t size() const { return size_; }
    /// Of the file on disk. It differs once that has changed.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// Throws as a read would.
    void require_unchanged() const { (*reader_)(0, {}); }

    [[nodiscard]] Blob slice(std::uint64_t offset, std::uint64_t size, std::string name) const;
    [[nodiscard]] Buffer read(std::uint64_t offset, std::uint64_t size) const;
    void read_into(std::uint64_t offset, MutableBytes out) const;
    [[nodiscard]] Buffer read_all() const { return read(0, size_); }
    /// The first `size` bytes, or all when there are fewer.
    [[nodiscard]] Buffer head(std::uint64_t size) const;
    [[nodiscard]] Hash hash(const std::stop_token& stop) const;

    /// Hands over the bytes in order, a cache-sized piece at a time, until `take` returns false.
    void stream(const std::stop_token& stop, const std::function<bool(Bytes)>& take) const;

private:
    void require(std::uint64_t offset, std::uint64_t size) const;

    std::shared_ptr<const Reader> reader_;
    std::uint64_t revision_ = 0;
    std::uint64_t offset_ = 0;
    std::uint64_t size_ = 0;
    std::string name_;
};

/// One after the other, under the name of the last.
[[nodiscard]] Blob joined(std::vector<Blob> parts);

}  // namespace dh::archive
