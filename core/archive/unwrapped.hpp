#pragma once

#include "core/archive/subfolder.hpp"

namespace dh::archive {

/// A source that also answers for what lies in one of its folders as if that were its top. A list of everything still
/// has each file once, under its own path.
class Unwrapped : public FileSource {
public:
    Unwrapped(std::shared_ptr<const FileSource> whole, std::string prefix)
        : whole_(std::move(whole)), inside_(whole_, std::move(prefix)) {}

    [[nodiscard]] std::optional<StoredFile> find(std::string_view path) const override {
        return holder_of(path).find(path);
    }
    [[nodiscard]] std::optional<FileInfo> info(std::string_view path) const override {
        return holder_of(path).info(path);
    }
    [[nodiscard]] std::optional<std::uint64_t> revision_of(std::string_view path) const override {
        return holder_of(path).revision_of(path);
    }

    void list(std::string_view folder, Depth depth, const Visit& visit) const override {
        whole_->list(folder, depth, visit);
        if (!folder.empty()) inside_.list(folder, depth, visit);
    }

private:
    [[nodiscard]] const FileSource& holder_of(std::string_view path) const {
        return whole_->info(path) ? *whole_ : inside_;
    }

    std::shared_ptr<const FileSource> whole_;
    Subfolder inside_;
};

}  // namespace dh::archive
