#include "platforms/levels/write_obj.hpp"

#include <fmt/format.h>

#include "core/image/channels.hpp"
#include "core/store/safe_name.hpp"

namespace dh::levels {

std::string write_obj(std::span<const voxels::MeshPart> parts, double scale, std::string_view library) {
    auto text = fmt::format("mtllib {}\n", library);
    const auto out = std::back_inserter(text);
    for (const auto& part : parts) {
        if (!part.positions.empty()) fmt::format_to(out, "usemtl {}\n", store::id_segment(part.name));
        for (std::size_t at = 0; at < part.positions.size(); ++at) {
            const auto place = part.positions[at] * static_cast<float>(scale);
            fmt::format_to(out, "v {} {} {}\nvt {} {}\n", place.x, place.y, place.z, part.uvs[at].x,
                           1 - part.uvs[at].y);
            if (const auto way = part.normals[at]; at % 4 == 3)
                fmt::format_to(out, "vn {} {} {}\nf -4/-4/-1 -3/-3/-1 -2/-2/-1 -1/-1/-1\n", way.x, way.y, way.z);
        }
    }
    return text;
}

std::string write_mtl(std::span<const voxels::MeshPart> parts) {
    std::string text;
    for (const auto& part : parts) {
        const auto light = image::light_of(image::pixel_of(part.color));
        if (!part.positions.empty())
            text += fmt::format("newmtl {}\nKd {:.4f} {:.4f} {:.4f}\nd {}\n", store::id_segment(part.name), light.r,
                                light.g, light.b, part.is_clear ? 0.6 : 1);
    }
    return text;
}

}  // namespace dh::levels
