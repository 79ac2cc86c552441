#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/progress.hpp"
#include "protocol/options/field.hpp"

/// What jobs give when they succeed.
namespace dh::protocol {

struct FileCounts {
    std::size_t written = 0;
    std::size_t unchanged = 0;
    std::size_t kept = 0;
    std::size_t removed = 0;
};

constexpr auto fields(Of<FileCounts> /*tag*/) {
    using S = FileCounts;
    return std::tuple{
        Field{&S::written, {"written"}},
        Field{&S::unchanged, {"unchanged", "Already as they should be, and not touched."}},
        Field{&S::kept, {"kept", "Edited or added by the user, and not replaced."}},
        Field{&S::removed, {"removed", "Written by an earlier import of this map, and no longer part of it."}},
    };
}

constexpr auto fields(Of<StepTiming> /*tag*/) {
    return std::tuple{Field{&StepTiming::step, {"step"}}, Field{&StepTiming::seconds, {"seconds"}}};
}

struct ImportMapResult {
    std::string map;
    std::string report;
    FileCounts files;
    std::vector<std::string> pallets;
    std::optional<std::string> missing;
    std::size_t warnings = 0;
    std::vector<StepTiming> timings;
};

constexpr auto fields(Of<ImportMapResult> /*tag*/) {
    using S = ImportMapResult;
    return std::tuple{
        Field{&S::map, {"map", "The map file, or the GLB."}},
        Field{&S::report, {"report", "The import report."}},
        Field{&S::files, {"files"}},
        Field{&S::pallets, {"pallets", "The ids of the pallets written into, the map's own first."}},
        Field{&S::missing, {"missing", "What content was not found, and which game would supply it."}},
        Field{&S::warnings, {"warnings", "How many the report lists."}},
        Field{&S::timings, {"timings"}},
    };
}

struct CreateSampleResult {
    std::string game;
    std::string map;
    std::string workspace;
    std::string avatar;
};

constexpr auto fields(Of<CreateSampleResult> /*tag*/) {
    return std::tuple{Field{&CreateSampleResult::game, {"game", "The sample game's folder."}},
                      Field{&CreateSampleResult::map, {"map", "Its map."}},
                      Field{&CreateSampleResult::workspace, {"workspace", "A workspace with one pallet."}},
                      Field{&CreateSampleResult::avatar, {"avatar", "The barcode of its avatar."}}};
}

}  // namespace dh::protocol
