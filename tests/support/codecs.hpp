#pragma once

#include <vector>

#include "core/base/bytes.hpp"
#include "core/image/bitmap.hpp"

namespace dh::test {

/// By stb_image, which shares nothing with our writers.
[[nodiscard]] image::Bitmap read_png(Bytes png);
[[nodiscard]] std::vector<float> read_hdr(Bytes hdr);

/// By the libraries' own encoders. LZMA comes as its five bytes of settings, then the raw stream.
[[nodiscard]] Buffer pack_lzma(Bytes bytes);
[[nodiscard]] Buffer pack_bzip2(Bytes bytes);
[[nodiscard]] Buffer pack_zstd(Bytes bytes);

}  // namespace dh::test
