#pragma once

#include <map>

#include "protocol/events.hpp"
#include "protocol/options/convert.hpp"

namespace dh::protocol {

struct CompileLimit {
    std::uint64_t count = 0;
    std::uint64_t most = 0;
};

constexpr auto fields(Of<CompileLimit> /*tag*/) {
    return std::tuple{Field{&CompileLimit::count, {"count"}}, Field{&CompileLimit::most, {"most"}}};
}

struct ConvertResult {
    std::string name;
    std::string kind;
    std::vector<std::string> maps;
    std::optional<std::string> out;
    std::optional<std::string> preview;
    double scale = 0;
    std::vector<std::uint64_t> size;
    std::optional<std::vector<int>> origin;
    std::uint64_t blocks = 0;
    std::uint64_t slabs = 0;
    std::uint64_t stairs = 0;
    std::map<std::string, std::uint64_t> skipped;
    std::map<std::string, std::string> materials;
    std::vector<std::string> unmatched;
    std::map<std::string, std::uint64_t> block_counts;
    std::map<std::string, std::uint64_t> unknown;
    std::map<std::string, std::uint64_t> substituted;
    std::optional<std::uint64_t> brushes;
    std::map<std::string, CompileLimit> limits;
    std::map<std::string, std::map<std::string, std::string>> material_table;
    std::vector<std::string> files;
    std::vector<std::string> notes;
    std::vector<Warning> warnings;
};

constexpr auto fields(Of<ConvertResult> /*tag*/) {
    using S = ConvertResult;
    return std::tuple{
        Field{&S::name, {"name", "The map's."}},
        Field{&S::kind, {"kind", "The format that it was read as."}},
        Field{&S::maps, {"maps", "All that the file has."}},
        Field{&S::out, {"out", "The file, unless nothing was to be written."}},
        Field{&S::preview, {"preview"}},
        Field{&S::scale, {"scale"}},
        Field{&S::size, {"size", "In blocks: x, y and z. Empty for a listing."}},
        Field{&S::origin, {"origin", "The cell of the player's start, which is pasted where the player stands."}},
        Field{&S::blocks, {"blocks", "All that are not air. 0 for the info of a level."}},
        Field{&S::slabs, {"slabs"}},
        Field{&S::stairs, {"stairs"}},
        Field{&S::skipped, {"skipped", "What was left out, by its kind."}},
        Field{&S::materials, {"materials", "The block that each texture became."}},
        Field{&S::unmatched, {"unmatched", "The textures with no colour or telling name, which became defaultBlock."}},
        Field{&S::block_counts, {"blockCounts", "How many of each block."}},
        Field{&S::unknown, {"unknown", "The same, of modded and unknown blocks."}},
        Field{&S::substituted, {"substituted", "The same, of those that MCEdit's format has no id for."}},
        Field{&S::brushes, {"brushes", "Of a VMF."}},
        Field{&S::limits, {"limits", "What a VMF has of each thing that VBSP limits."}},
        Field{&S::material_table, {"materialTable", "For dumpMaterials: each block's top, side and bottom."}},
        Field{&S::files, {"files", "What was written beside it."}},
        Field{&S::notes, {"notes", "What the reader found."}},
        Field{&S::warnings, {"warnings"}},
    };
}

}  // namespace dh::protocol
