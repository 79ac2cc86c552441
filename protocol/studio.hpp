#pragma once

#include "protocol/options/import.hpp"

namespace dh::protocol {

/// What the page's requests take from the `dh` that opened it.
struct OpenStudioOptions : CallerContext {
    std::string out = default_import_folder;
    std::optional<std::string> game;
    std::optional<std::string> exports;
    std::optional<std::string> programs;
};

constexpr auto fields(Of<OpenStudioOptions> /*tag*/) {
    using S = OpenStudioOptions;
    return std::tuple_cat(
        std::tuple{
            Field{&S::out, {.name = "out", .help = "The folder that maps are imported into.", .placeholder = "dir"}},
            Field{&S::game,
                  {.name = "game", .help = "The game to show first, or a folder of content.", .placeholder = "game"}},
            Field{&S::exports,
                  {.name = "exports",
                   .help = "The folder for playermodels. Default: as dh export source.",
                   .placeholder = "dir"}},
            Field{&S::programs, {"programs", "As export.avatar takes it.", Use::context}}},
        fields(Of<CallerContext>{}));
}

struct StudioLink {
    std::string link;
};

constexpr auto fields(Of<StudioLink> /*tag*/) {
    return std::tuple{Field{&StudioLink::link, {"link", "It lets one page in, within half an hour."}}};
}

}  // namespace dh::protocol
