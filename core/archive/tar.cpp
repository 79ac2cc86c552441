#include "core/archive/tar.hpp"

#include <charconv>

#include "core/base/error.hpp"

namespace dh::archive {

std::map<std::string, Blob> read_tar(const Blob& tar) {
    constexpr std::uint64_t block = 512;
    std::map<std::string, Blob> files;
    for (std::uint64_t at = 0; at < tar.size();) {
        const auto header = tar.read(at, block);
        const auto field = [&](std::size_t first, std::size_t size) {
            const auto text = chars_of(header).substr(first, size);
            return trim(text.substr(0, text.find('\0')));
        };
        const std::string name{without_prefix(field(0, 100), "./")};
        if (field(0, 100).empty()) break;
        std::uint64_t size = 0;
        const auto digits = field(124, 12);
        if (std::from_chars(digits.data(), digits.data() + digits.size(), size, 8).ec != std::errc{})
            throw Error{Code::wrong_format, "{} holds no tar archive, or a damaged one.", tar.name()};
        if (is_one_of(field(156, 1), {"0", ""})) files[name] = tar.slice(at + block, size, name);
        at += block + (size + block - 1) / block * block;
    }
    return files;
}

}  // namespace dh::archive
