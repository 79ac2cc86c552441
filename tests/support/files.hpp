#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/archive/file_stack.hpp"

namespace dh::test {

/// A new folder, removed with all in it.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    [[nodiscard]] Path path(std::string_view relative = {}) const;
    void write(std::string_view relative, Bytes bytes) const;
    void write(std::string_view relative, std::string_view text) const { write(relative, bytes_of(text)); }
    [[nodiscard]] std::string read(std::string_view relative) const;
    [[nodiscard]] bool has(std::string_view relative) const;

private:
    Path root_;
};

/// Relative to `folder`, with forward slashes, sorted.
[[nodiscard]] std::vector<std::string> files_under(const Path& folder);

/// The folder that `DH_CORPUS` names.
[[nodiscard]] std::optional<Path> corpus();
[[nodiscard]] Path corpus_path(std::string_view relative);
[[nodiscard]] archive::Blob corpus_blob(std::string_view relative);

[[nodiscard]] archive::Blob blob_of(Bytes bytes, std::string name = "test.bin");
[[nodiscard]] archive::Layer layer_of(std::string owner, const std::map<std::string, std::string>& files);
[[nodiscard]] std::string text_of(const archive::StoredFile& file);

/// Bytes that compress a little, the same for the same seed.
[[nodiscard]] Buffer noise(std::size_t size, std::uint32_t seed = 1);

}  // namespace dh::test
