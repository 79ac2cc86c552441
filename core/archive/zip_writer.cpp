#include "core/archive/zip_writer.hpp"

#include <utility>

#include "core/archive/deflate.hpp"
#include "core/base/error.hpp"

namespace dh::archive {

namespace {

template <class T>
T narrow(std::size_t value) {
    if (!std::in_range<T>(value)) throw Error{Code::limit_exceeded, "A zip holds 65,535 files and 4 GB at most."};
    return static_cast<T>(value);
}

}  // namespace

void ZipWriter::add(std::string_view path, Bytes content, zip::Method method, Bytes packed) {
    const zip::FileFields file{.method = method,
                               .crc = crc32_of(content),
                               .stored_size = narrow<std::uint32_t>(packed.size()),
                               .size = narrow<std::uint32_t>(content.size()),
                               .name_size = narrow<std::uint16_t>(path.size())};
    directory_.put(zip::CentralHeader{.file = file, .local_header_offset = narrow<std::uint32_t>(files_.size())});
    directory_.append(path);
    files_.put(zip::LocalHeader{.file = file});
    files_.append(path);
    files_.append(packed);
    ++count_;
}

Buffer ZipWriter::finish() && {
    const zip::End end{.entries_on_disk = narrow<std::uint16_t>(count_),
                       .entries = narrow<std::uint16_t>(count_),
                       .directory_size = narrow<std::uint32_t>(directory_.size()),
                       .directory_offset = narrow<std::uint32_t>(files_.size())};
    files_.append(directory_);
    files_.put(end);
    return std::move(files_);
}

}  // namespace dh::archive
