#pragma once

#include <string_view>

#include "core/archive/zip_records.hpp"
#include "core/base/bytes.hpp"

namespace dh::archive {

/// A zip in memory, without times, so that the same files give the same bytes.
class ZipWriter {
public:
    void add(std::string_view path, Bytes content) { add(path, content, zip::Method::stored, content); }
    /// `packed` is `content` as `method` stores it.
    void add(std::string_view path, Bytes content, zip::Method method, Bytes packed);
    [[nodiscard]] Buffer finish() &&;

private:
    Buffer files_;
    Buffer directory_;
    std::size_t count_ = 0;
};

}  // namespace dh::archive
