#include "core/scene/checker.hpp"

#include "core/image/png.hpp"

namespace dh::scene {

Texture checker_texture() {
    const auto produce = [](const std::stop_token& stop) {
        const auto colour_at = [](std::size_t x, std::size_t y) {
            const std::uint8_t gray = (x / 16 + y / 16) % 2 == 0 ? 255 : 170;
            return image::Rgba{gray, gray, gray, 255};
        };
        return image::encode_png(image::painted({64, 64}, colour_at), stop);
    };
    return {.png = {.path = "missing/checker.png", .key = Hasher{}.add("checker 1").finish(), .produce = produce}};
}

}  // namespace dh::scene
