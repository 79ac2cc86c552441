#pragma once

#include "protocol/options/settings.hpp"

namespace dh::protocol {

enum class CompilerChoice : std::uint8_t { automatic, studiomdl, native };

constexpr auto names(Of<CompilerChoice> /*tag*/) {
    return std::array{"auto", "studiomdl", "native"};
}

/// Of whatever compiles models.
struct CompilerOptions : CallerContext {
    std::optional<CompilerChoice> compiler;
    std::optional<std::string> game;
    std::optional<std::string> sources;
    std::optional<std::string> programs;
};

constexpr auto fields(Of<CompilerOptions> /*tag*/) {
    using S = CompilerOptions;
    return std::tuple_cat(
        std::tuple{
            Field{&S::compiler,
                  {"compiler",
                   "auto is studiomdl if one can run, else native. Default: auto for an avatar, native for a QC."}},
            Field{&S::game,
                  {.name = "game", .help = "The game's id, alias or folder. Default: gmod.", .placeholder = "game"}},
            Field{&S::sources,
                  {.name = "sources",
                   .help = "A folder to write each model into as QC, SMD and VTA too.",
                   .placeholder = "dir"}},
            Field{&S::programs,
                  {"programs",
                   "The file in the daemon's programs folder that holds the caller's DH_STUDIOMDL and DH_WINE.",
                   Use::context}}},
        fields(Of<CallerContext>{}));
}

struct CompileModelOptions : CompilerOptions {
    std::string path;
    std::string out = ".";
};

constexpr auto fields(Of<CompileModelOptions> /*tag*/) {
    return std::tuple_cat(std::tuple{Field{&CompileModelOptions::path, {"path", "The model's QC file.", Use::argument}},
                                     Field{&CompileModelOptions::out,
                                           {"out", "The game's or addon's folder, in whose models folder it goes."}}},
                          fields(Of<CompilerOptions>{}));
}

}  // namespace dh::protocol
