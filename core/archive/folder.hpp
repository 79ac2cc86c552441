#pragma once

#include <memory>

#include "core/archive/file_source.hpp"

namespace dh::archive {

/// Loose files, matched without regard to case. A subfolder is listed when a lookup first reaches it and never
/// again, so one of these is a job's unchanging view, and the next job's is fresh at the cost of what it uses.
///
/// Only names that a listing gave are ever opened, so no reference can lead outside.
class Folder final : public FileSource {
public:
    /// `name` is what errors call it.
    Folder(const Path& root, std::string name);
    ~Folder() override;

    [[nodiscard]] std::optional<StoredFile> find(std::string_view path) const override;
    [[nodiscard]] std::optional<FileInfo> info(std::string_view path) const override;
    void list(std::string_view folder, Depth depth, const Visit& visit) const override;

private:
    class Node;
    std::unique_ptr<Node> root_;
    std::string name_;
};

}  // namespace dh::archive
