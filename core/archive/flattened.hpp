#pragma once

#include <memory>

#include "core/archive/file_source.hpp"

namespace dh::archive {

/// The files at the top of a source, each under any path that ends in its name. It lists nothing.
class Flattened final : public FileSource {
public:
    explicit Flattened(std::shared_ptr<const FileSource> source) : source_(std::move(source)) {}

    [[nodiscard]] std::optional<StoredFile> find(std::string_view path) const override {
        return source_->find(last_name(path));
    }
    [[nodiscard]] std::optional<FileInfo> info(std::string_view path) const override {
        return source_->info(last_name(path));
    }
    void list(std::string_view /*folder*/, Depth /*depth*/, const Visit& /*visit*/) const override {}

private:
    std::shared_ptr<const FileSource> source_;
};

}  // namespace dh::archive
