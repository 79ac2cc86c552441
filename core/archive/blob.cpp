#include "core/archive/blob.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/os/file.hpp"

namespace dh::archive {

namespace {
constexpr std::uint64_t piece_size = 128 << 10;
}

Blob::Blob(std::uint64_t size, Reader reader, std::string name)
    : reader_(std::make_shared<Reader>(std::move(reader))), size_(size), name_(std::move(name)) {}

Blob::Blob(Buffer bytes, std::string name) : size_(bytes.size()), name_(std::move(name)) {
    reader_ = std::make_shared<Reader>(
        [memory = std::make_shared<Buffer>(std::move(bytes))](std::uint64_t offset, MutableBytes out) {
            std::copy_n(memory->data() + offset, out.size(), out.data());
        });
}

Blob Blob::of_file(const Path& path, std::string name) {
    const auto stamp = os::InputFile{path}.stamp();
    const auto read = [path, stamp](std::uint64_t offset, MutableBytes out) {
        try {
            const os::InputFile file{path};
            if (file.stamp() == stamp) {
                file.read_at(offset, out);
                return;
            }
        } catch (const Error& error) {
            if (error.code() != Code::file_missing) throw;
        }
        throw Error{Code::file_changed, "{} changed while it was being read; try again.", to_text(path)};
    };
    Blob blob{stamp.size, read, std::move(name)};
    blob.revision_ = stamp.digest();
    return blob;
}

void Blob::require(std::uint64_t offset, std::uint64_t size) const {
    // Subtract, because offset + size can wrap.
    if (offset > size_ || size > size_ - offset) {
        throw Error{Code::file_truncated, "{} is cut short: it has {} bytes and needs at least {}.", name_, size_,
                    offset + std::min(size, ~offset)};
    }
}

Blob Blob::slice(std::uint64_t offset, std::uint64_t size, std::string name) const {
    require(offset, size);
    Blob part = *this;
    part.offset_ += offset;
    part.size_ = size;
    part.name_ = std::move(name);
    return part;
}

Buffer Blob::read(std::uint64_t offset, std::uint64_t size) const {
    require(offset, size);
    Buffer bytes(size);
    read_into(offset, bytes);
    return bytes;
}

void Blob::read_into(std::uint64_t offset, MutableBytes out) const {
    require(offset, out.size());
    if (!out.empty()) (*reader_)(offset_ + offset, out);
}

Buffer Blob::head(std::uint64_t size) const {
    return read(0, std::min(size, size_));
}

void Blob::stream(const std::stop_token& stop, const std::function<bool(Bytes)>& take) const {
    for (std::uint64_t offset = 0; offset < size_; offset += piece_size) {
        throw_if_canceled(stop);
        if (!take(read(offset, std::min(piece_size, size_ - offset)))) return;
    }
}

Hash Blob::hash(const std::stop_token& stop) const {
    Hasher hasher;
    stream(stop, [&](Bytes piece) {
        hasher.add_bytes(piece);
        return true;
    });
    return hasher.finish();
}

Blob joined(std::vector<Blob> parts) {
    auto last = parts.back();
    std::erase_if(parts, [](const Blob& part) { return part.size() == 0; });
    if (parts.size() <= 1) return parts.empty() ? last : parts.front();

    std::vector<std::uint64_t> starts{0};
    for (const auto& part : parts) starts.push_back(starts.back() + part.size());
    const auto read = [parts = std::move(parts), starts](std::uint64_t offset, MutableBytes out) {
        for (auto part = std::ranges::upper_bound(starts, offset) - starts.begin() - 1; !out.empty(); ++part) {
            const auto piece = out.first(std::min<std::uint64_t>(out.size(), starts[part + 1] - offset));
            parts[part].read_into(offset - starts[part], piece);
            out = out.subspan(piece.size());
            offset += piece.size();
        }
    };
    return {starts.back(), read, last.name()};
}

}  // namespace dh::archive
