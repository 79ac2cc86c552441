#pragma once

#include "core/archive/folder.hpp"

namespace dh::archive {

/// The files directly in a folder, each under any path that ends in its name. It lists nothing.
class FlatFolder final : public FileSource {
public:
    FlatFolder(const Path& root, std::string name) : folder_(root, std::move(name)) {}

    [[nodiscard]] std::optional<StoredFile> find(std::string_view path) const override {
        return folder_.find(last_name(path));
    }
    [[nodiscard]] std::optional<FileInfo> info(std::string_view path) const override {
        return folder_.info(last_name(path));
    }
    void list(std::string_view /*folder*/, Depth /*depth*/, const Visit& /*visit*/) const override {}

private:
    Folder folder_;
};

}  // namespace dh::archive
