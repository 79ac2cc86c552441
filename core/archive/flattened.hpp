#pragma once

#include <memory>

#include "core/archive/file_source.hpp"

namespace dh::archive {

/// The files at the top of a source, each under any path that starts with `start` and ends in its name. It lists
/// nothing.
class Flattened final : public FileSource {
public:
    explicit Flattened(std::shared_ptr<const FileSource> source, std::string start = {})
        : source_(std::move(source)), start_(std::move(start)) {}

    [[nodiscard]] std::optional<StoredFile> find(std::string_view path) const override {
        return path.starts_with(start_) ? source_->find(last_name(path)) : std::nullopt;
    }
    [[nodiscard]] std::optional<FileInfo> info(std::string_view path) const override {
        return path.starts_with(start_) ? source_->info(last_name(path)) : std::nullopt;
    }
    void list(std::string_view /*folder*/, Depth /*depth*/, const Visit& /*visit*/) const override {}

private:
    std::shared_ptr<const FileSource> source_;
    std::string start_;
};

}  // namespace dh::archive
