#pragma once

#include <mutex>

#include "core/archive/file_stack.hpp"
#include "core/base/progress.hpp"
#include "daemon/pipelines/warm.hpp"
#include "protocol/options/convert.hpp"

namespace dh::daemon::pipelines {

/// The files around a level that is converted: what it may take textures from, and where its result goes.
class LevelFiles {
public:
    LevelFiles(const protocol::ConvertOptions& options, WarmState& warm, Progress& progress);

    [[nodiscard]] const Path& input() const { return input_; }
    [[nodiscard]] const protocol::ConvertOptions& options() const { return options_; }
    [[nodiscard]] const WarmState& warm() const { return warm_; }
    [[nodiscard]] Progress& progress() const { return progress_; }
    /// Of the file that an option names, or empty if it names none.
    [[nodiscard]] std::string text_of(const std::optional<std::string>& file, std::string_view option) const;
    /// These two are as `level::Reading` has them.
    [[nodiscard]] std::vector<archive::Blob> companions(std::initializer_list<std::string_view> endings) const;
    [[nodiscard]] const archive::FileStack& content();

    /// Where the user said, or under `name` beside the input or in their folder. A name that we chose replaces only
    /// what this input gave before.
    [[nodiscard]] Path place(const std::optional<std::string>& wanted, const std::string& name, std::string_view ending,
                             Bytes bytes);
    /// Whole or not at all.
    void write(const Path& path, Bytes bytes) const;
    /// Both.
    Path write(const std::optional<std::string>& wanted, const std::string& name, std::string_view ending, Bytes bytes);

private:
    [[nodiscard]] std::vector<Path> paths_ending(std::initializer_list<std::string_view> endings) const;
    [[nodiscard]] archive::FileStack mount() const;
    /// The first that is free, or holds what this input gave before.
    [[nodiscard]] Path take_name_in(const Path& folder, std::string_view name, std::string_view ending,
                                    const Hash& content) const;

    const protocol::ConvertOptions& options_;
    WarmState& warm_;
    Progress& progress_;
    Path input_;
    std::mutex mutex_;
    std::optional<archive::FileStack> content_;
};

}  // namespace dh::daemon::pipelines
