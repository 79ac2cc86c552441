#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "core/archive/stored_file.hpp"

namespace dh::archive {

struct FileInfo {
    std::uint64_t size = 0;
    /// Differs once the file may have changed. Nothing for one that is too new to tell.
    std::optional<std::uint64_t> revision;
};

/// How many levels of names a listing goes down.
enum class Depth : std::uint8_t { direct = 1, two_levels = 2, all = 255 };

/// A folder or an archive. Its answers never change, and it may be asked from any thread. Paths are content paths.
class FileSource {
public:
    using Visit = std::function<void(std::string_view path)>;

    virtual ~FileSource() = default;

    /// Throws for a file that is there but cannot be had.
    [[nodiscard]] virtual std::optional<StoredFile> find(std::string_view path) const = 0;
    /// The start of a file, for a look at many: nothing that it takes to get there is kept. Empty when there is none.
    [[nodiscard]] virtual Buffer peek(std::string_view path, std::uint64_t size, const std::stop_token& stop) const {
        const auto file = find(path);
        return file ? file->head(size, stop) : Buffer{};
    }
    /// Opens nothing.
    [[nodiscard]] virtual std::optional<FileInfo> info(std::string_view path) const = 0;
    /// As `FileInfo::revision`, but it also follows whatever other file an archive keeps the bytes in.
    [[nodiscard]] virtual std::optional<std::uint64_t> revision_of(std::string_view path) const {
        return info(path).value_or(FileInfo{}).revision;
    }
    /// How many files are left out because their names lead out of it.
    [[nodiscard]] virtual std::size_t escaping_count() const { return 0; }
    /// The files in `folder`, or at the top when that is empty, in no order.
    virtual void list(std::string_view folder, Depth depth, const Visit& visit) const = 0;
};

}  // namespace dh::archive
