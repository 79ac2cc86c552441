#pragma once

#include <vector>

#include "protocol/options/settings.hpp"

/// The options of whatever looks into a game's content.
namespace dh::protocol {

struct GameOptions : CallerContext {
    std::optional<std::string> game;
    std::vector<std::string> mount;
};

constexpr auto fields(Of<GameOptions> /*tag*/) {
    using S = GameOptions;
    return std::tuple_cat(
        std::tuple{
            Field{
                &S::game,
                {.name = "game",
                 .help =
                     "A game's id or alias, a folder of content, or one archive. Default: gmod, but none for convert.",
                 .placeholder = "game"}},
            Field{&S::mount,
                  {.name = "mount",
                   .help = "More games, folders or archives to search behind it.",
                   .placeholder = "game"}}},
        fields(Of<CallerContext>{}));
}

struct ListMapsOptions : GameOptions {
    bool all = false;
};

constexpr auto fields(Of<ListMapsOptions> /*tag*/) {
    return std::tuple_cat(std::tuple{Field{&ListMapsOptions::all, {"all", "Include files that are no readable map."}}},
                          fields(Of<GameOptions>{}));
}

struct ListFilesOptions : GameOptions {
    std::string path;
};

constexpr auto fields(Of<ListFilesOptions> /*tag*/) {
    return std::tuple_cat(
        std::tuple{Field{&ListFilesOptions::path,
                         {"path", "A file, a folder or a glob. Default: everything.", Use::optional_argument}}},
        fields(Of<GameOptions>{}));
}

struct ExtractFilesOptions : ListFilesOptions {
    std::string out = "extracted";
};

constexpr auto fields(Of<ExtractFilesOptions> /*tag*/) {
    return std::tuple_cat(
        fields(Of<ListFilesOptions>{}),
        std::tuple{Field{&ExtractFilesOptions::out,
                         {.name = "out", .help = "The folder to write into.", .placeholder = "dir"}}});
}

struct FileOptions : GameOptions {
    std::string path;
};

constexpr auto fields(Of<FileOptions> /*tag*/) {
    return std::tuple_cat(
        std::tuple{Field{&FileOptions::path, {"path", "A file, as the game names it.", Use::argument}}},
        fields(Of<GameOptions>{}));
}

struct ReadFileOptions : FileOptions {
    std::uint64_t offset = 0;
};

constexpr auto fields(Of<ReadFileOptions> /*tag*/) {
    return std::tuple_cat(
        fields(Of<FileOptions>{}),
        std::tuple{Field{&ReadFileOptions::offset, {"offset", "Where the piece starts.", Use::context}}});
}

}  // namespace dh::protocol
