#pragma once

#include <map>
#include <string>

#include "tests/support/files.hpp"

/// Writers for the archives that the product only reads.
namespace dh::test {

using Files = std::map<std::string, std::string>;

struct VpkLayout {
    std::uint32_t version = 2;
    /// Files go round these; with none they follow the directory.
    std::uint16_t chunks = 1;
    std::size_t preload = 0;
};

/// Writes `<set>_dir.vpk` and its chunks.
void write_vpk(const Path& set, const Files& files, VpkLayout layout = {});
[[nodiscard]] Buffer make_gma(std::string_view title, const Files& files);
/// As the Workshop's legacy items are.
[[nodiscard]] Buffer make_legacy_gma(std::string_view title, const Files& files);
[[nodiscard]] Buffer make_zip(const Files& files);

/// With the folders on the way.
void write_file(const Path& path, Bytes bytes);
void write_files(const Path& folder, const Files& files);

}  // namespace dh::test
