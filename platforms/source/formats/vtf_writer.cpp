#include "platforms/source/formats/vtf_writer.hpp"

#include <vector>

#include "core/image/bitmap.hpp"
#include "core/image/block_encoder.hpp"
#include "core/image/channels.hpp"
#include "platforms/source/formats/vtf_records.hpp"

namespace dh::source::vtf {

Buffer encode(const image::Picture& picture, std::uint32_t flags) {
    std::vector<image::Bitmap> mips{image::render(picture)};
    while (mips.back().size.area() > 1) mips.push_back(image::halved(mips.back()));

    constexpr std::int32_t rgba8888 = 0;
    constexpr std::int32_t dxt1 = 13;
    constexpr std::int32_t dxt5 = 15;
    const auto mean = image::light_of(mips.back().pixels.front());
    const Header header{.minor_version = 2,
                        .header_size = 80,
                        .width = static_cast<std::uint16_t>(picture.size.width),
                        .height = static_cast<std::uint16_t>(picture.size.height),
                        .flags = flags | (picture.has_alpha ? flag::eight_bit_alpha : 0),
                        .reflectivity = {mean.r, mean.g, mean.b},
                        .format = (flags & flag::point_sampled) != 0 ? rgba8888
                                  : picture.has_alpha                ? dxt5
                                                                     : dxt1,
                        .mip_count = static_cast<std::uint8_t>(mips.size())};
    Buffer file;
    file.put(header);
    constexpr std::uint16_t depth = 1;
    file.put(depth);
    file.pad_to_multiple(header.header_size);
    for (auto mip = mips.rbegin(); mip != mips.rend(); ++mip) {
        file.append(header.format == rgba8888 ? Buffer{bytes_of(mip->pixels)}
                    : header.format == dxt5   ? image::encode_bc3(*mip)
                                              : image::encode_bc1(*mip));
    }
    return file;
}

}  // namespace dh::source::vtf
