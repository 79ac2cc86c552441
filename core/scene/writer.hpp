#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/store/output_folder.hpp"

/// What every writer of scenes is given and gives back.
namespace dh::scene {

/// A writer runs two steps, `textures` and `write`.
constexpr std::size_t writer_step_count = 2;

/// Makes the import's report from the names of the files beside it, once every warning is in.
using MakeReport = std::function<std::string(const std::vector<std::string>& files)>;

struct WrittenScene {
    Path map;
    Path report;
    std::vector<std::string> pallets;
    store::FileCounts files;
};

/// `name`, then `name_2`, `name_3` and so on: what a map is called when another has its name.
[[nodiscard]] std::string candidate_name(const std::string& name, std::size_t attempt);

[[nodiscard]] std::string describe(const store::FileCounts& files);

}  // namespace dh::scene
