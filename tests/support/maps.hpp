#pragma once

#include "platforms/source/import/map_import.hpp"
#include "platforms/source/sample/sample_game.hpp"

namespace dh::test {

/// The scene of a map's bytes, with `content` behind it.
[[nodiscard]] source::ImportedMap import_scene(archive::Blob map, Progress& progress, archive::FileStack content = {},
                                               const protocol::ImportMapOptions& options = {});
[[nodiscard]] source::ImportedMap import_scene(const source::sample::MapImage& map, Progress& progress,
                                               archive::FileStack content = {},
                                               const protocol::ImportMapOptions& options = {});

/// A lump as the repacking tools store it.
[[nodiscard]] Buffer pack_lump(Bytes lump);

/// The baked light at a vertex.
[[nodiscard]] Vec3 light_at(const scene::Scene& scene, const scene::Primitive& primitive, std::size_t vertex);

/// Relative to the corpus: those of versions 19 to 21.
[[nodiscard]] std::vector<std::string> corpus_maps();

template <class T, class Change>
void edit_records(Buffer& lump, Change change) {
    auto records = ByteReader{lump, "lump"}.read_array<T>(lump.size() / sizeof(T));
    change(records);
    lump = Buffer{bytes_of(records)};
}

}  // namespace dh::test
