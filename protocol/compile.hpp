#pragma once

#include "protocol/options/settings.hpp"

namespace dh::protocol {

struct CompileModelOptions : CallerContext {
    std::string path;
    std::string out = ".";
};

constexpr auto fields(Of<CompileModelOptions> /*tag*/) {
    return std::tuple_cat(std::tuple{Field{&CompileModelOptions::path, {"path", "The model's QC file.", Use::argument}},
                                     Field{&CompileModelOptions::out,
                                           {"out", "The game's or addon's folder, in whose models folder it goes."}}},
                          fields(Of<CallerContext>{}));
}

struct CompileModelResult {
    std::vector<std::string> files;
    std::size_t bones = 0;
    std::size_t triangles = 0;
};

constexpr auto fields(Of<CompileModelResult> /*tag*/) {
    return std::tuple{Field{&CompileModelResult::files, {"files", "The files of the model."}},
                      Field{&CompileModelResult::bones, {"bones", "How many bones it keeps."}},
                      Field{&CompileModelResult::triangles, {"triangles", "Of all its body groups, at full detail."}}};
}

}  // namespace dh::protocol
