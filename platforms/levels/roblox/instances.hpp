#pragma once

#include "core/level/reading.hpp"

namespace dh::levels::roblox {

/// With only the properties that shape a level.
struct Instance {
    std::string kind;
    std::optional<std::size_t> parent;
    /// By names in lower case. A frame is its position and then its matrix, row by row.
    std::map<std::string, std::vector<float>, std::less<>> numbers;
    std::map<std::string, std::string, std::less<>> bytes;

    [[nodiscard]] float number(std::string_view name, float fallback = 0, std::size_t place = 0) const {
        const auto found = numbers.find(name);
        return found != numbers.end() && place < found->second.size() && std::abs(found->second[place]) < 1e9F
                   ? found->second[place]
                   : fallback;
    }
    [[nodiscard]] Vec3 vector(std::string_view name, Vec3 fallback, std::size_t first = 0) const {
        return {number(name, fallback.x, first), number(name, fallback.y, first + 1),
                number(name, fallback.z, first + 2)};
    }
};

/// Of either form of place or model.
[[nodiscard]] std::vector<Instance> read_instances(const archive::Blob& file, const std::stop_token& stop);

/// sRGB, as `0xrrggbb`.
[[nodiscard]] std::uint32_t brick_color(int number);
[[nodiscard]] Vec3 light_of(std::uint32_t color);

void add_terrain(level::Reading& reading, const Instance& terrain);

}  // namespace dh::levels::roblox
