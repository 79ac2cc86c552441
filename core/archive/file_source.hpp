#pragma once

#include <optional>
#include <string_view>

#include "core/archive/stored_file.hpp"

namespace dh::archive {

/// A folder or an archive. Its answers never change, and it may be asked from any thread. Paths are content paths.
class FileSource {
public:
    virtual ~FileSource() = default;

    /// Throws for a file that is there but cannot be had.
    [[nodiscard]] virtual std::optional<StoredFile> find(std::string_view path) const = 0;
};

}  // namespace dh::archive
