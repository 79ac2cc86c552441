#include "platforms/source/mount/written_path.hpp"

#include <algorithm>

#include "core/os/file.hpp"

namespace dh::source {

std::optional<Path> find_written_path(const Path& base, std::string_view written, Warnings& warnings) {
    auto text = forward_slashes(trim(written));
    // Windows has several spellings for a share, and all start like one of these.
    if (text.starts_with("//") || text.starts_with("/?")) {
        warnings.add("networkPath", written, "{} is on the network, which no file may send us to.", written);
        return std::nullopt;
    }
    if (text.empty() || text.contains('\0')) return std::nullopt;
    const auto path = to_path(text);
    return os::find_ignoring_case(path.has_root_path() ? (base / path).root_path().make_preferred() : base,
                                  to_text(path.relative_path()));
}

}  // namespace dh::source
