#pragma once

#include <span>
#include <string_view>

#include "core/archive/file_stack.hpp"
#include "core/base/progress.hpp"
#include "tests/support/archives.hpp"

namespace dh::fuzz {

/// Starts a line that names the next file. What comes before the first is the main file, so that any file is an input.
constexpr std::string_view file_mark = "\n@@ ";

/// One input, as a job would meet it.
struct Input {
    /// Of the main file.
    std::string bytes;
    /// Their paths are plain and relative.
    test::Files others;
    Progress& progress;

    [[nodiscard]] archive::Blob blob(std::string name) const { return {Buffer{bytes}, std::move(name)}; }
    /// The others, in front of the sample game.
    [[nodiscard]] archive::FileStack content() const;
    /// Writes all into a scratch folder that holds nothing else, and gives the main file.
    [[nodiscard]] Path on_disk(const std::string& name) const;

    /// For a part that may fail alone.
    void attempt(const std::function<void()>& work) const { progress.warnings().attempt("fuzz", "", work); }
};

/// It may throw `Error`, and nothing else.
struct Target {
    std::string_view name;
    void (*run)(Input&);
};

[[nodiscard]] std::span<const Target> file_targets();
[[nodiscard]] std::span<const Target> source_targets();
[[nodiscard]] std::span<const Target> level_targets();
[[nodiscard]] std::span<const Target> avatar_targets();
[[nodiscard]] std::span<const Target> daemon_targets();

/// Adds those that only C++ can make to `<folder>/<target>`.
void write_seeds(const Path& folder);
/// The map file of a level with these entities. The keys `lower` and `upper` give one a brush.
[[nodiscard]] std::string map_file_of(const Input& entities);

/// A finding, unless it holds.
void require(bool holds, std::string_view what);

}  // namespace dh::fuzz
