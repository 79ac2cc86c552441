#pragma once

#include <memory>
#include <string>

#include "core/archive/file_source.hpp"

namespace dh::archive {

/// One folder of a source, as a source. `prefix` is empty or ends in a slash.
class Subfolder : public FileSource {
public:
    Subfolder(std::shared_ptr<const FileSource> whole, std::string prefix)
        : whole_(std::move(whole)), prefix_(std::move(prefix)) {}

    [[nodiscard]] std::optional<StoredFile> find(std::string_view path) const override {
        return whole_->find(prefix_ + std::string{path});
    }
    [[nodiscard]] std::optional<FileInfo> info(std::string_view path) const override {
        return whole_->info(prefix_ + std::string{path});
    }

    [[nodiscard]] std::optional<std::uint64_t> revision_of(std::string_view path) const override {
        return whole_->revision_of(prefix_ + std::string{path});
    }

    void list(std::string_view folder, Depth depth, const Visit& visit) const override {
        whole_->list(without_suffix(prefix_ + std::string{folder}, "/"), depth,
                     [&](std::string_view path) { visit(path.substr(prefix_.size())); });
    }

private:
    std::shared_ptr<const FileSource> whole_;
    std::string prefix_;
};

}  // namespace dh::archive
