#include "platforms/source/formats/vtf.hpp"

#include <algorithm>

#include "core/archive/decompress.hpp"
#include "core/archive/identify.hpp"
#include "core/base/byte_reader.hpp"

namespace dh::source::vtf {

namespace {

constexpr std::size_t max_side = 16384;
constexpr std::uint64_t max_image_size = 1ULL << 30;
constexpr std::size_t max_mips = 16;
constexpr std::size_t resource_count_offset = 68;
constexpr std::size_t resources_offset = 80;
constexpr std::uint8_t resource_has_no_data = 2;
constexpr std::int16_t zstd_method = 93;

struct Resource {
    std::array<char, 3> tag;
    std::uint8_t flags;
    std::uint32_t offset;
};

Header read_header(Bytes head, const std::string& name) {
    if (!chars_of(head).starts_with(std::string_view{"VTF\0", 4})) {
        throw Error{Code::wrong_format, "{} is not a VTF texture: it looks like {}.", name,
                    archive::identify(head).value_or("no known format")};
    }
    const auto header = ByteReader{head, name}.read<Header>();
    if (header.major_version != 7 || header.minor_version > 6) {
        throw Error{Code::unsupported_version, "{} is a VTF of version {}.{}, and only 7.0 to 7.6 are read.", name,
                    +header.major_version, +header.minor_version};
    }
    if (header.width == 0 || header.height == 0 || header.mip_count > max_mips) {
        throw Error{Code::file_damaged,
                    "{} is damaged: it claims {} by {} pixels in {} mips.",
                    name,
                    +header.width,
                    +header.height,
                    +header.mip_count};
    }
    return header;
}

}  // namespace

std::optional<image::PixelFormat> pixel_format(std::int32_t number) {
    using enum image::PixelFormat;
    switch (number) {
        case 0:
        case 23:
        case 26: return rgba8;  // The last two are UVWQ and UVLX.
        case 1: return abgr8;
        case 2: return rgb8;
        case 3: return bgr8;
        case 4: return rgb565;
        case 5: return gray8;
        case 6: return gray_alpha8;
        case 8: return alpha8;
        case 9: return rgb8_blue_keyed;
        case 10: return bgr8_blue_keyed;
        case 11: return gbar8;  // Called ARGB, but this is the order in real files.
        case 12: return bgra8;
        case 13: return bc1_opaque;
        case 14: return bc2;
        case 15: return bc3;
        case 16: return bgrx8;
        case 17: return bgr565;
        case 18: return bgrx5551;
        case 19: return bgra4444;
        case 20: return bc1;
        case 21: return bgra5551;
        case 22: return rg8;
        case 24: return rgba16_float;
        case 25: return rgba16;
        case 27: return gray32_float;
        case 28: return rgb32_float;
        case 29: return rgba32_float;
        case 34:
        case 37: return bc5;  // Later engines renumbered these two.
        case 35:
        case 38: return bc4;
        default: return std::nullopt;
    }
}

File::File(archive::StoredFile file, const std::stop_token& stop) : file_(std::move(file)) {
    const auto head = file_.head(archive::identifying_size, stop);
    header_ = read_header(head, file_.name());
    const auto format = pixel_format(header_.format);
    if (!format) {
        throw Error{Code::unsupported_version, "{} has pixel format {}, which is not read.", file_.name(),
                    +header_.format};
    }
    const bool has_holes =
        *format == image::PixelFormat::bc1_opaque && has(flag::one_bit_alpha | flag::eight_bit_alpha);
    format_ = has_holes ? image::PixelFormat::bc1 : *format;
    if (header_.minor_version >= 2) {
        depth_ = std::max<std::size_t>(1, ByteReader{head, file_.name()}.seek(sizeof(Header)).read<std::uint16_t>());
    }
    if (std::max(header_.width + 0U, header_.height + 0U) > max_side || image_size(0) > max_image_size) {
        throw Error{Code::limit_exceeded, "{} is {} by {}; the limit is {} a side and {} MB.",
                    file_.name(),         +header_.width,
                    +header_.height,      max_side,
                    max_image_size >> 20};
    }
    read_resources(head);

    const auto fits = [&] { return images_offset_ + size_of_mips_from(0) <= file_.size(); };
    if (has(flag::cubemap)) {
        // Before 7.5 a sphere map may follow the six faces, whatever the header says of it.
        face_count_ = 7;
        if (header_.minor_version >= 5 || !fits()) face_count_ = 6;
    }
    if (!compression_offset_ && !fits()) {
        throw Error{Code::file_truncated, "{} is cut short: it has {} of its {} bytes.", file_.name(), file_.size(),
                    images_offset_ + size_of_mips_from(0)};
    }
}

void File::read_resources(Bytes head) {
    images_offset_ = header_.header_size;
    if (const auto thumbnail = pixel_format(header_.thumbnail_format)) {
        images_offset_ += image::encoded_size(*thumbnail, {header_.thumbnail_width, header_.thumbnail_height});
    }
    if (header_.minor_version < 3) return;

    ByteReader reader{head, file_.name()};
    const auto count = reader.seek(resource_count_offset).read<std::uint32_t>();
    for (const auto& resource : reader.seek(resources_offset).read_array<Resource>(count)) {
        if (resource.tag == std::array<char, 3>{0x30, 0, 0}) images_offset_ = resource.offset;
        if (resource.tag == std::array{'A', 'X', 'C'} && (resource.flags & resource_has_no_data) == 0) {
            compression_offset_ = resource.offset;
        }
    }
}

image::Size File::size(std::size_t mip) const {
    return {std::max<std::size_t>(1, header_.width >> mip), std::max<std::size_t>(1, header_.height >> mip)};
}

std::uint64_t File::image_size(std::size_t mip) const {
    return image::encoded_size(format_, size(mip)) * std::max<std::size_t>(1, depth_ >> mip);
}

std::uint64_t File::size_of_mips_from(std::size_t mip) const {
    std::uint64_t total = 0;
    for (; mip < mip_count(); ++mip) total += image_size(mip) * frame_count() * face_count_;
    return total;
}

File File::opened(const std::stop_token& stop) const {
    auto copy = *this;
    copy.file_ = archive::StoredFile{file_.open(stop)};
    return copy;
}

Buffer File::read(ImageIndex index, const std::stop_token& stop) const {
    if (index.mip >= mip_count() || index.frame >= frame_count() || index.face >= face_count_) {
        throw Error{Code::file_damaged, "{} has no mip {} of frame {}, face {}.", file_.name(), index.mip, index.frame,
                    index.face};
    }
    const auto bytes = file_.open(stop);
    if (auto unpacked = read_compressed(bytes, index, stop)) return std::move(*unpacked);
    // The smallest mip comes first.
    const auto offset =
        size_of_mips_from(index.mip + 1) + (index.frame * face_count_ + index.face) * image_size(index.mip);
    return bytes.read(images_offset_ + offset, image::encoded_size(format_, size(index.mip)));
}

/// 7.6 may compress each image on its own, and lists their sizes.
std::optional<Buffer> File::read_compressed(const archive::Blob& bytes, ImageIndex index,
                                            const std::stop_token& stop) const {
    if (!compression_offset_) return std::nullopt;
    const auto settings = bytes.read(*compression_offset_ + 4ULL, 4);
    const auto [level, method] = ByteReader{settings, file_.name()}.read<std::array<std::int16_t, 2>>();
    if (level == 0) return std::nullopt;

    const auto before = ((mip_count() - 1 - index.mip) * frame_count() + index.frame) * face_count_ + index.face;
    const auto table = bytes.read(*compression_offset_ + 8ULL, (before + 1) * 4);
    ByteReader sizes{table, file_.name()};
    auto offset = images_offset_;
    for (std::size_t skipped = 0; skipped < before; ++skipped) offset += sizes.read<std::uint32_t>();
    const auto stream = bytes.slice(offset, sizes.read<std::uint32_t>(), file_.name());
    const auto decode = method == zstd_method ? archive::decode_zstd : archive::decode_zlib;
    return decode(stream, image::encoded_size(format_, size(index.mip)), stop);
}

}  // namespace dh::source::vtf
