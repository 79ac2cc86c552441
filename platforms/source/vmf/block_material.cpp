#include "platforms/source/vmf/block_material.hpp"

#include <fmt/format.h>

#include "platforms/source/formats/vtf_records.hpp"
#include "platforms/source/formats/vtf_writer.hpp"

namespace dh::source::vmf {

std::string BlockMaterial::vmt() const {
    std::string keys = fmt::format("\t\"$basetexture\" \"{}\"\n", name);
    const auto set = [&](std::string_view key, std::string_view value = "1") {
        keys += fmt::format("\t\"{}\" \"{}\"\n", key, value);
    };
    const auto has = [&](auto test) { return std::ranges::any_of(picture.pixels, test, &image::Rgba::a); };
    if (has([](int alpha) { return alpha > 8 && alpha < 247; })) {
        set("$translucent");
    } else if (has([](int alpha) { return alpha <= 8; })) {
        set("$alphatest");
    }
    if (kind == Kind::water) {
        for (const auto* key : {"%compilewater", "$abovewater", "$fogenable", "$fogstart"}) set(key);
        set("$surfaceprop", "water");
        set("$bottommaterial", name);
        set("$fogcolor", "{30 60 130}");
        set("$fogend", "800");
    }
    return fmt::format("\"{}\"\n{{\n{}}}\n", kind == Kind::glowing ? "UnlitGeneric" : "LightmappedGeneric", keys);
}

Buffer BlockMaterial::vtf() const {
    auto pixels = image::opaque_picture(picture);
    pixels.has_alpha = std::ranges::any_of(picture.pixels, [](image::Rgba pixel) { return pixel.a < 255; });
    return vtf::encode(pixels, vtf::flag::point_sampled);
}

}  // namespace dh::source::vmf
