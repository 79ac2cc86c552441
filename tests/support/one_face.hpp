#pragma once

#include "platforms/source/formats/vtf_records.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/codecs.hpp"
#include "tests/support/maps.hpp"

namespace dh::test {

/// Uncompressed, with a frame of each colour, and with alpha if the first has some.
inline std::string flat_frames(const std::vector<image::Rgba>& colors, std::uint16_t side = 8,
                               std::uint32_t flags = 0) {
    const bool has_alpha = colors.front().a < 255;
    Buffer file;
    file.put(source::vtf::Header{.width = side,
                                 .height = side,
                                 .flags = flags,
                                 .frame_count = static_cast<std::uint16_t>(colors.size()),
                                 .format = has_alpha ? 0 : 2});
    file.pad_to_multiple(64);
    for (const auto color : colors) {
        for (int pixel = 0; pixel < side * side; ++pixel)
            file.append(bytes_of(std::span{&color, 1}).first(has_alpha ? 4 : 3));
    }
    return std::string{chars_of(file)};
}

inline std::string flat_texture(image::Rgba color, std::uint16_t side = 8, std::uint32_t flags = 0) {
    return flat_frames({color}, side, flags);
}

/// A map of one face, for trying materials on.
struct OneFace : Unwatched {
    std::map<std::string, std::string> game{{"materials/red.vtf", flat_texture({255, 0, 0, 128})}};
    std::map<std::string, std::string> pakfile;
    protocol::ImportMapOptions options;
    source::ImportedMap imported;
    scene::Scene& scene = imported.scene;

    void import_map(const std::string& vmt) {
        game["materials/wall.vmt"] = vmt;
        source::sample::BspBuilder map;
        map.add_panel({{0, 0, 0}, {64, 0, 0}, {0, -64, 0}}, {"Wall"});
        for (const auto& [path, content] : pakfile) map.pack_file(path, Buffer{content});
        imported =
            import_scene(map.build(), progress, archive::FileStack{{layer_of("com.example.game", game)}}, options);
    }

    const scene::Material& import(const std::string& vmt) {
        import_map(vmt);
        return scene.materials.at(0);
    }

    [[nodiscard]] const scene::Texture& texture(scene::TextureSlot id) const { return scene.textures.at(must(id)); }
    [[nodiscard]] auto picture_of(scene::TextureSlot id) const { return read_png(texture(id).png.produce({})); }
    [[nodiscard]] image::Rgba color_of(scene::TextureSlot id) const { return picture_of(id).pixels[0]; }
};

}  // namespace dh::test
