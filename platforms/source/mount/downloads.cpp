#include "platforms/source/mount/downloads.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "core/base/text.hpp"

namespace dh::source {

namespace {

struct Shelving {
    std::string_view ending;
    std::string_view folder;
};

constexpr auto shelvings = std::to_array<Shelving>({{".vtf", "/materials/"},
                                                    {".vmt", "/materials/"},
                                                    {".mdl", "/models/"},
                                                    {".wav", "/sound/"},
                                                    {".mp3", "/sound/"},
                                                    {".ogg", "/sound/"},
                                                    {".bsp", "/maps/"},
                                                    {".bsp.bz2", "/maps/"}});

}  // namespace

void list_download(const archive::FileSource& download, const archive::FileSource::Visit& visit) {
    download.list("", archive::Depth::all, [&](std::string_view path) {
        if (!path.starts_with("__macosx/")) visit(path);
    });
}

std::optional<std::string_view> root_above(std::string_view path) {
    const auto kind = std::ranges::find_if(shelvings, [&](Shelving one) { return path.ends_with(one.ending); });
    if (kind == shelvings.end()) return std::nullopt;
    const auto rooted = '/' + std::string{path};
    // A game has `models/a/models`, but no `maps` in its `maps`.
    const auto place = kind->folder == "/maps/" ? rooted.rfind(kind->folder) : rooted.find(kind->folder);
    return place == std::string::npos ? std::nullopt : std::optional{path.substr(0, place)};
}

std::optional<std::string> wrapper_in(const archive::FileSource& download) {
    std::set<std::string, std::less<>> roots;
    list_download(download, [&](std::string_view path) {
        if (const auto root = root_above(path); root && !roots.contains(*root)) roots.emplace(*root);
    });
    if (roots.empty() || roots.begin()->empty() || !roots.rbegin()->starts_with(*roots.begin())) return std::nullopt;
    return *roots.begin();
}

}  // namespace dh::source
