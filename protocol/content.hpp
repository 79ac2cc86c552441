#pragma once

#include "protocol/events.hpp"
#include "protocol/options/map_source.hpp"
#include "protocol/results.hpp"

/// The results of the methods that look into a game's content.
namespace dh::protocol {

/// What a method that is no job skipped on its way.
struct Warned {
    std::vector<Warning> warnings;
};

constexpr auto fields(Of<Warned> /*tag*/) {
    return std::tuple{Field{&Warned::warnings, {"warnings"}}};
}

struct GameEntry {
    std::string id;
    std::string alias;
    std::string title;
    std::optional<std::uint32_t> app_id;
    std::string folder;
};

constexpr auto fields(Of<GameEntry> /*tag*/) {
    using S = GameEntry;
    return std::tuple{Field{&S::id, {"id", "Also the pallet that owns its content."}}, Field{&S::alias, {"alias"}},
                      Field{&S::title, {"title"}}, Field{&S::app_id, {"appId", "Absent for a sourcemod."}},
                      Field{&S::folder, {"folder"}}};
}

struct GameList : Warned {
    std::vector<GameEntry> games;
    std::vector<std::string> libraries;
};

constexpr auto fields(Of<GameList> /*tag*/) {
    return std::tuple_cat(
        std::tuple{Field{&GameList::games, {"games"}},
                   Field{&GameList::libraries, {"libraries", "The steamapps folders that were found."}}},
        fields(Of<Warned>{}));
}

struct MapEntry {
    std::string name;
    std::string layer;
    std::uint64_t size = 0;
    std::optional<std::uint32_t> version;
    std::optional<std::string> thumbnail;
    std::optional<std::string> thumbnail_layer;
    std::string category;
    bool hidden = false;
    MapSource source = MapSource::local;
    std::optional<std::string> addon_title;
};

constexpr auto fields(Of<MapEntry> /*tag*/) {
    using S = MapEntry;
    return std::tuple{
        Field{&S::name, {"name"}},
        Field{&S::layer, {"layer"}},
        Field{&S::size, {"size"}},
        Field{&S::version, {"version", "Absent for a file that is no readable map."}},
        Field{&S::thumbnail, {"thumbnail", "Its picture's path in the game's files."}},
        Field{&S::thumbnail_layer, {"thumbnailLayer"}},
        Field{&S::category, {"category", "As in Garry's Mod's New Game menu."}},
        Field{&S::hidden, {"hidden", "Whether that menu leaves it out."}},
        Field{&S::source, {"source"}},
        Field{&S::addon_title, {"addonTitle"}},
    };
}

struct MapList : Warned {
    std::vector<MapEntry> maps;
    std::size_t layers = 0;
};

constexpr auto fields(Of<MapList> /*tag*/) {
    return std::tuple_cat(std::tuple{Field{&MapList::maps, {"maps", "In order of name."}},
                                     Field{&MapList::layers, {"layers", "How many were searched."}}},
                          fields(Of<Warned>{}));
}

struct FileEntry {
    std::string path;
    std::uint64_t size = 0;
    std::string layer;
};

constexpr auto fields(Of<FileEntry> /*tag*/) {
    return std::tuple{Field{&FileEntry::path, {"path"}}, Field{&FileEntry::size, {"size"}},
                      Field{&FileEntry::layer, {"layer", "The one that wins."}}};
}

struct FileList : Warned {
    std::vector<FileEntry> files;
};

constexpr auto fields(Of<FileList> /*tag*/) {
    return std::tuple_cat(std::tuple{Field{&FileList::files, {"files", "In order of path."}}}, fields(Of<Warned>{}));
}

struct FileCopy {
    std::string layer;
    std::string owner;
    std::string location;
    std::uint64_t size = 0;
    bool wins = false;
};

constexpr auto fields(Of<FileCopy> /*tag*/) {
    using S = FileCopy;
    return std::tuple{Field{&S::layer, {"layer"}},
                      Field{&S::owner, {"owner", "The pallet that it would be imported into."}},
                      Field{&S::location, {"location", "The folder or archive."}}, Field{&S::size, {"size"}},
                      Field{&S::wins, {"wins"}}};
}

struct FileCopies : Warned {
    std::string path;
    std::vector<FileCopy> layers;
};

constexpr auto fields(Of<FileCopies> /*tag*/) {
    return std::tuple_cat(std::tuple{Field{&FileCopies::path, {"path"}},
                                     Field{&FileCopies::layers, {"layers", "In the order of the search."}}},
                          fields(Of<Warned>{}));
}

struct FilePiece : Warned {
    std::string base64;
    std::uint64_t size = 0;
    std::string revision;
};

constexpr auto fields(Of<FilePiece> /*tag*/) {
    using S = FilePiece;
    return std::tuple_cat(
        std::tuple{Field{&S::base64, {"base64", "Up to 16 MB from the offset."}},
                   Field{&S::size, {"size", "Of the whole file."}},
                   Field{&S::revision, {"revision", "The same for every piece, unless the file has changed."}}},
        fields(Of<Warned>{}));
}

struct ExtractFilesResult {
    std::string out;
    FileCounts files;
    std::size_t unreadable = 0;
};

constexpr auto fields(Of<ExtractFilesResult> /*tag*/) {
    return std::tuple{Field{&ExtractFilesResult::out, {"out"}}, Field{&ExtractFilesResult::files, {"files"}},
                      Field{&ExtractFilesResult::unreadable,
                            {"unreadable", "Damaged, or in a chunk that is missing. A warning names each."}}};
}

}  // namespace dh::protocol
