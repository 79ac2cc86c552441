#include "tests/support/maps.hpp"

#include "tests/support/codecs.hpp"
#include "tests/support/files.hpp"

namespace dh::test {

source::ImportedMap import_scene(archive::Blob map, Progress& progress, archive::FileStack content,
                                 const protocol::ImportMapOptions& options) {
    return source::import_map({archive::StoredFile{std::move(map)}, "test", std::move(content), "local.maps.test"},
                              options, progress);
}

source::ImportedMap import_scene(const source::sample::MapImage& map, Progress& progress, archive::FileStack content,
                                 const protocol::ImportMapOptions& options) {
    return import_scene({map.serialize(), "test.bsp"}, progress, std::move(content), options);
}

Buffer pack_lump(Bytes lump) {
    const auto stream = pack_lzma(lump);
    Buffer packed{"LZMA"};
    packed.put(static_cast<std::uint32_t>(lump.size()));
    packed.put(static_cast<std::uint32_t>(stream.size() - 5));
    packed.append(stream);
    return packed;
}

Vec3 light_at(const scene::Scene& scene, const scene::Primitive& primitive, std::size_t vertex) {
    if (!scene.lightmap) return Vec3{1};
    const auto& [size, pixels] = scene.lightmap->atlas;
    const glm::vec<2, std::size_t> texel = primitive.lightmap_uvs.at(vertex) * Vec2{size.width, size.height};
    return image::to_light(pixels.at(texel.y * size.width + texel.x));
}

std::vector<std::string> corpus_maps() {
    std::vector<std::string> maps;
    for (const auto& file : files_under(corpus_path("source"))) {
        if (without_suffix(file, ".bz2").ends_with(".bsp") && !file.starts_with("other-versions"))
            maps.push_back("source/" + file);
    }
    return maps;
}

}  // namespace dh::test
