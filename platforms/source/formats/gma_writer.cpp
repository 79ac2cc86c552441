#include "platforms/source/formats/gma_writer.hpp"

#include "core/archive/deflate.hpp"

namespace dh::source {

Buffer write_gma(std::string_view title, std::string_view description, const std::map<std::string, Buffer>& files) {
    Buffer gma{"GMAD\x03"};
    const auto put_text = [&](std::string_view text) {
        gma.append(text);
        gma.put('\0');
    };
    // A Steam id, a time, and no content that it requires.
    gma.put(std::array<std::uint8_t, 17>{});
    for (const auto text : {title, description, std::string_view{"DigitalHeaven"}}) put_text(text);
    gma.put(std::uint32_t{1});
    for (std::uint32_t number = 0; const auto& [path, content] : files) {
        gma.put(++number);
        put_text(path);
        gma.put(std::uint64_t{content.size()});
        gma.put(archive::crc32_of(content));
    }
    gma.put(std::uint32_t{0});
    for (const auto& [path, content] : files) gma.append(content);
    gma.put(archive::crc32_of(gma));
    return gma;
}

}  // namespace dh::source
