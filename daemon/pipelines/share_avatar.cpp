#include "daemon/pipelines/share_avatar.hpp"

#include "core/os/file.hpp"
#include "daemon/pipelines/avatar_library.hpp"

namespace dh::daemon::pipelines {

protocol::ShareResult share_avatar(const protocol::ShareOptions& options, WarmState& warm, Progress& progress) {
    AvatarLibrary library{options, warm, progress.warnings()};
    const auto source = library.locate(options.avatar);
    auto record = library.record_of(source).value_or(
        ExportRecord{.file = to_text(os::real_path(source.file)), .name = valid_utf8(to_text(source.file.stem()))});
    record.is_shared = options.shared;
    library.remember(source, record);
    return {.id = source.id};
}

}  // namespace dh::daemon::pipelines
