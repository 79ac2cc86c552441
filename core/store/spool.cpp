#include "core/store/spool.hpp"

#include "core/os/file.hpp"

namespace dh::store {

Spool::~Spool() {
    for (const auto& file : files_) os::remove_file(file);
}

archive::Blob Spool::hold(Buffer bytes) {
    std::unique_lock lock{mutex_};
    size_ += bytes.size();
    const auto path = size_ > memory_limit_ ? cache_.scratch_path() : Path{};
    if (path.empty()) return {std::move(bytes), "a piece of the output"};
    files_.push_back(path);
    lock.unlock();
    os::write_file(path, bytes);
    return archive::Blob::of_file(path, to_text(path));
}

}  // namespace dh::store
