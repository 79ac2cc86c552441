#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>

#include "core/archive/stored_file.hpp"
#include "core/image/pixel_format.hpp"
#include "platforms/source/formats/vtf_records.hpp"

namespace dh::source::vtf {

struct ImageIndex {
    std::size_t mip = 0;
    std::size_t frame = 0;
    std::size_t face = 0;
};

/// The format of a VTF's format number, or nothing for one that is not read.
[[nodiscard]] std::optional<image::PixelFormat> pixel_format(std::int32_t number);

/// A texture of version 7.0 to 7.6. Opening reads only its header, and checks that the file holds its pixels.
class File {
public:
    File(archive::StoredFile file, const std::stop_token& stop);

    [[nodiscard]] image::PixelFormat format() const { return format_; }
    [[nodiscard]] bool has(std::uint32_t flag) const { return (header_.flags & flag) != 0; }
    [[nodiscard]] image::Size size(std::size_t mip = 0) const;
    [[nodiscard]] std::size_t mip_count() const { return std::max<std::size_t>(1, header_.mip_count); }
    [[nodiscard]] std::size_t frame_count() const { return std::max<std::size_t>(1, header_.frame_count); }
    [[nodiscard]] std::size_t face_count() const { return face_count_; }

    /// The same texture, unpacked once, for reading many of its images.
    [[nodiscard]] File opened(const std::stop_token& stop) const;
    /// One image, still in `format()`. Of a volume, its first slice.
    [[nodiscard]] Buffer read(ImageIndex index, const std::stop_token& stop) const;

private:
    void read_resources(Bytes head);
    [[nodiscard]] std::uint64_t image_size(std::size_t mip) const;
    [[nodiscard]] std::uint64_t size_of_mips_from(std::size_t mip) const;
    [[nodiscard]] std::optional<Buffer> read_compressed(const archive::Blob& bytes, ImageIndex index,
                                                        const std::stop_token& stop) const;

    archive::StoredFile file_;
    Header header_;
    image::PixelFormat format_{};
    std::size_t depth_ = 1;
    std::size_t face_count_ = 1;
    std::uint64_t images_offset_ = 0;
    std::optional<std::uint32_t> compression_offset_;
};

}  // namespace dh::source::vtf
