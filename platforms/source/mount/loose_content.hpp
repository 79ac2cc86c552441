#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "core/base/text.hpp"

/// Models and materials that a user names on the disk.
namespace dh::source {

struct ContentKind {
    std::string_view folder;
    std::string_view extension;
    /// The folder that a game or an addon has beside it.
    std::string_view sibling;

    bool operator==(const ContentKind&) const = default;
};

constexpr ContentKind model_files{"models", ".mdl", "materials"};
constexpr ContentKind material_files{"materials", ".vmt", "models"};

/// The file that `path` means: in any letter case, without its extension, or by one of a model's companions.
[[nodiscard]] std::optional<Path> find_content_file(const Path& path, ContentKind kind);

enum class Reach : bool { as_written, into_subfolders };

/// Shells on Windows leave globs to the program.
[[nodiscard]] std::vector<Path> match_content_files(const Path& glob_or_folder, ContentKind kind, Reach reach,
                                                    const std::stop_token& stop);

/// What a folder of such files is part of.
struct ContentHome {
    /// The folder to mount around it, if any.
    std::optional<Path> root;
    /// Whether it lies in the root's `models` or `materials`, so that its files have paths there.
    bool is_in_root = false;
    /// Whether the root is laid out as a game's, so that nothing needs looking for beside the files.
    bool is_orderly = false;
};

[[nodiscard]] ContentHome home_of(const Path& folder, ContentKind kind);

}  // namespace dh::source
