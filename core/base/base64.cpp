#include "core/base/base64.hpp"

#include <boost/beast/core/detail/base64.hpp>

namespace dh {

namespace base64 = boost::beast::detail::base64;

std::string to_base64(Bytes bytes) {
    std::string text(base64::encoded_size(bytes.size()), '\0');
    base64::encode(text.data(), bytes.data(), bytes.size());
    return text;
}

Buffer from_base64(std::string_view text) {
    Buffer bytes(text.size());
    bytes.resize(base64::decode(bytes.data(), text.data(), text.size()).first);
    return bytes;
}

}  // namespace dh
