#pragma once

#include "daemon/pipelines/warm.hpp"
#include "platforms/digitalheaven/avatars/shelf.hpp"
#include "protocol/options/export.hpp"

namespace dh::daemon::pipelines {

struct AvatarSource {
    std::string id;
    Path file;
    /// Of a `.dh-avatar`.
    std::optional<digitalheaven::Barcode> barcode;

    /// What the model calls it. It names no place on this computer.
    [[nodiscard]] std::string label() const { return barcode ? barcode->text() : to_text(file.filename()); }
};

/// What an avatar's last export read and wrote.
struct ExportRecord {
    int version = 1;
    std::string file;
    std::string name;
    /// The first two decide what is read.
    std::string rig;
    std::string pick;
    std::vector<store::Inputs::Lookup> inputs;
    protocol::PlayermodelLayer flags;
    /// Of the skeleton and the compiler.
    Hash circumstances;
    std::string hash;
    std::string gma;
    /// With the addon.
    bool is_shared = false;
};

/// One request's view of the avatars: the workspace's, those in the avatars folder, and every file that was exported.
class AvatarLibrary {
public:
    AvatarLibrary(const protocol::CallerContext& caller, const WarmState& warm, Warnings& warnings);

    /// By its file, its barcode or its id. Throws `avatar_not_found` or `workspace_missing`.
    [[nodiscard]] AvatarSource locate(const std::string& text);
    [[nodiscard]] std::vector<AvatarSource> all();

    [[nodiscard]] std::optional<ExportRecord> record_of(const AvatarSource& source) const;
    void remember(const AvatarSource& source, const ExportRecord& record) const;

    [[nodiscard]] digitalheaven::Shelf& shelf();
    [[nodiscard]] const Path& folder() const { return folder_; }

private:
    [[nodiscard]] AvatarSource source_at(const Path& file);

    const protocol::CallerContext& caller_;
    Warnings& warnings_;
    Path workspace_;
    Path folder_;
    Path records_;
    std::optional<digitalheaven::Shelf> shelf_;
};

}  // namespace dh::daemon::pipelines
