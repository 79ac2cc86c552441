#pragma once

#include "platforms/source/mount/games.hpp"
#include "tests/support/archives.hpp"

namespace dh::test {

/// A Steam library, made a game at a time.
class SteamLibrary {
public:
    explicit SteamLibrary(Path root);

    [[nodiscard]] const Path& root() const { return root_; }

    /// Writes its manifest and its `gameinfo.txt`, and gives the folder of that.
    [[nodiscard]] Path install(source::AppId app, std::string_view install_folder, std::string_view folder,
                               std::string_view search_paths = "") const;
    [[nodiscard]] Path install(std::string_view alias, std::string_view search_paths = "") const;
    /// With the search paths of the real one.
    [[nodiscard]] Path install_garrys_mod() const;
    [[nodiscard]] Path item_folder(std::uint64_t item, source::AppId app = source::garrys_mod_app) const;

private:
    Path root_;
};

[[nodiscard]] std::string gameinfo_text(std::string_view search_paths, source::AppId app = 0);

struct InstallSize {
    std::size_t folders = 42;
    std::size_t vpk_sets = 56;
    std::size_t addons = 277;
    std::size_t files = 500'000;
    std::size_t loose_files = 25'000;
    std::size_t maps = 771;
};

/// A Garry's Mod of that size over two libraries, the first of them `<folder>/Steam`. The sample's map and materials
/// are in it; its other maps are only headers.
void generate_install(const Path& folder, const InstallSize& size);

}  // namespace dh::test
