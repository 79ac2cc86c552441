#include "platforms/source/mount/warm_content.hpp"

#include "core/base/error.hpp"
#include "core/os/file.hpp"
#include "platforms/source/formats/bsp_identify.hpp"
#include "platforms/source/formats/bsp_records.hpp"
#include "platforms/source/formats/open_archive.hpp"

namespace dh::source {

std::shared_ptr<const archive::Archive> WarmContent::archive(const Path& path, const std::stop_token& stop) {
    const auto stamp = os::stamp_of(path);
    const auto revision = stamp.and_then(&os::FileStamp::revision);
    return archives_.get(to_text(path), revision, [&] { return open_archive(path, stop); });
}

std::optional<std::uint32_t> WarmContent::map_version(const archive::Layer& layer, const std::string& path,
                                                      const archive::FileInfo& info, const std::stop_token& stop) {
    const auto read_version = [&] { return bsp::readable_version(layer.files->peek(path, sizeof(bsp::Header), stop)); };
    try {
        return versions_.get(layer.location + '\0' + path, info.revision, read_version);
    } catch (const Error& error) {
        if (error.code() == Code::canceled) throw;
        return std::nullopt;
    }
}

}  // namespace dh::source
