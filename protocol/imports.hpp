#pragma once

#include "protocol/content.hpp"

/// The results of importing models and materials, and the list of imported maps.
namespace dh::protocol {

struct ModelFacts {
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    std::size_t bones = 0;
    std::size_t morphs = 0;
    std::size_t clips = 0;
    std::size_t skins = 0;
};

constexpr auto fields(Of<ModelFacts> /*tag*/) {
    using S = ModelFacts;
    return std::tuple{Field{&S::vertices, {"vertices", "Of all its parts, as are the triangles."}},
                      Field{&S::triangles, {"triangles"}},
                      Field{&S::bones, {"bones"}},
                      Field{&S::morphs, {"morphs"}},
                      Field{&S::clips, {"clips"}},
                      Field{&S::skins, {"skins"}}};
}

struct ImportedItem {
    std::string name;
    std::string file;
    std::optional<ModelFacts> model;
};

constexpr auto fields(Of<ImportedItem> /*tag*/) {
    using S = ImportedItem;
    return std::tuple{Field{&S::name, {"name"}},
                      Field{&S::file, {"file", "Its object, its material file, or its GLB."}},
                      Field{&S::model, {"model"}}};
}

struct ImportContentResult : Warned {
    std::vector<ImportedItem> items;
    std::size_t failed = 0;
    FileCounts files;
    std::vector<std::string> pallets;
    std::optional<std::string> missing;
    std::vector<StepTiming> timings;
};

constexpr auto fields(Of<ImportContentResult> /*tag*/) {
    using S = ImportContentResult;
    return std::tuple_cat(
        std::tuple{Field{&S::items, {"items"}},
                   Field{&S::failed, {"failed", "How many matches are left out, each with a warning."}},
                   Field{&S::files, {"files"}}, Field{&S::pallets, {"pallets", "The ids of the pallets written into."}},
                   Field{&S::missing, {"missing", "What content was not found, and which game would supply it."}},
                   Field{&S::timings, {"timings"}}},
        fields(Of<Warned>{}));
}

enum class StaleReason : std::uint8_t { importer, map, content, output };

constexpr auto names(Of<StaleReason> /*tag*/) {
    return std::array{"importer", "map", "content", "output"};
}

struct ImportEntry {
    std::string name;
    std::string file;
    std::optional<std::string> pallet;
    std::optional<std::string> game;
    int importer_version = 0;
    bool stale = false;
    std::optional<StaleReason> reason;
    bool sources_checked = false;
    std::shared_ptr<const Json> request;
};

constexpr auto fields(Of<ImportEntry> /*tag*/) {
    using S = ImportEntry;
    return std::tuple{
        Field{&S::name, {"name"}},
        Field{&S::file, {"file", "The map file, or the GLB."}},
        Field{&S::pallet, {"pallet", "Absent for a GLB, as is the game."}},
        Field{&S::game, {"game"}},
        Field{&S::importer_version, {"importerVersion", "0 when it states none."}},
        Field{&S::stale, {"stale", "Whether to import it again."}},
        Field{&S::reason,
              {"reason",
               "What has changed since: the importer, the map, a file that it uses, or some of its output is gone."}},
        Field{&S::sources_checked,
              {"sourcesChecked", "False when its map is gone, or the cache does not know where that is."}},
        Field{&S::request,
              {"request", "The parameters of import.map that import it again, while its map can be found."}}};
}

struct ImportList : Warned {
    std::vector<ImportEntry> imports;
    int importer_version = 0;
};

constexpr auto fields(Of<ImportList> /*tag*/) {
    return std::tuple_cat(std::tuple{Field{&ImportList::imports, {"imports"}},
                                     Field{&ImportList::importer_version, {"importerVersion", "The current one."}}},
                          fields(Of<Warned>{}));
}

}  // namespace dh::protocol
