#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "core/store/output_folder.hpp"

/// What every writer of scenes is given and gives back.
namespace dh::scene {

/// Every writer of a level runs these steps.
inline constexpr std::array writer_steps{"models", "textures", "write"};

constexpr auto report_ending = ".import-report.json";

/// Makes the import's report from the names of the files beside it, once every warning is in.
using MakeReport = std::function<std::string(const std::vector<std::string>& files)>;

/// Enough to tell later, at a glance, that an output is as it was left.
struct OutputState {
    std::vector<Path> files;
    Hash stamps;  ///< `OutputFolder::stamps_of` them.
    /// Whatever else the writer went by.
    Hash surroundings;
};

struct WrittenScene {
    Path map;
    Path report;
    std::vector<std::string> pallets;
    store::FileCounts files;
    OutputState state;
};

/// Of a scene without a level.
struct WrittenContent {
    /// The file of each model, or else of each material.
    std::vector<Path> items;
    std::vector<std::string> pallets;
    store::FileCounts files;
};

}  // namespace dh::scene
