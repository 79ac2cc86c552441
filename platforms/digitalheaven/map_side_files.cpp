#include "platforms/digitalheaven/map_side_files.hpp"

#include "core/image/png.hpp"
#include "platforms/digitalheaven/layout.hpp"
#include "platforms/digitalheaven/map_file.hpp"

namespace dh::digitalheaven {

namespace {

constexpr std::size_t table_version = 1;

static_assert(sizeof(scene::PartitionNode) == 24 && sizeof(scene::ProbeGroup::Cell) == 32 &&
              sizeof(scene::ProbeGroup::Probe) == 120);

Buffer table_file(std::string_view letters, const scene::Scene& scene, std::size_t cells, std::size_t entries,
                  std::initializer_list<Bytes> lists) {
    Buffer file{letters};
    for (const auto number : {table_version, scene.partition.size(), cells, entries})
        file.put(static_cast<std::uint32_t>(number));
    file.append(bytes_of(scene.partition));
    for (const auto list : lists) file.append(list);
    return file;
}

Buffer hdr_or_black(const scene::Asset& asset, const std::string& path, Warnings& warnings,
                    const std::stop_token& stop) {
    auto hdr = image::encode_hdr({{1, 1}, {image::Rgbe{}}});
    warnings.attempt("textureDecode", path, [&] { hdr = asset.produce(stop); });
    return hdr;
}

}  // namespace

std::vector<std::function<void()>> side_file_jobs(const scene::Scene& scene, store::OutputFolder& folder,
                                                  scene::AssetMaker& maker, const std::stop_token& stop) {
    const MapPaths paths{scene.name};
    std::vector<std::function<void()>> jobs;
    const auto add = [&](const std::string& path, auto make) {
        jobs.emplace_back([&folder, path, make] { folder.put(path, make()); });
    };
    const auto add_asset = [&](const std::string& path, const scene::Asset& asset) {
        jobs.emplace_back([&, path] {
            maker.put(folder, path, asset.key,
                      [&](Warnings& warnings) { return hdr_or_black(asset, path, warnings, stop); });
        });
    };

    if (scene.sky) add_asset(paths.sky, scene.sky->hdr);
    if (const auto& light = scene.lightmap) {
        add(paths.lightmap, [&atlas = light->atlas] { return image::encode_hdr(atlas); });
        if (!light->layers.empty())
            add(paths.light_layers, [&atlas = light->layer_atlas] { return image::encode_hdr(atlas); });
        if (!light->directions.pixels.empty())
            add(paths.light_directions, [&, &directions = light->directions] {
                return image::encode_png(image::opaque_picture(directions), stop);
            });
    }
    jobs.emplace_back([&, path = paths.vertex_light] {
        if (const auto light = vertex_light_image(scene)) folder.put(path, image::encode_hdr(*light));
    });
    if (scene.thumbnail) add(paths.thumbnail, [&png = *scene.thumbnail] { return Bytes{png}; });
    if (scene.probe_group) {
        add(paths.probes, [&, &group = *scene.probe_group] {
            return table_file("DHPG", scene, group.cells.size(), group.probes.size(),
                              {bytes_of(group.cells), bytes_of(group.probes)});
        });
    }
    if (scene.visibility) {
        add(paths.visibility, [&, &seen = *scene.visibility] {
            return table_file("DHVS", scene, seen.clusters.size(), seen.row_starts.size() - 1,
                              {bytes_of(seen.clusters), bytes_of(seen.row_starts), bytes_of(seen.rows)});
        });
    }
    for (const auto& node : scene.nodes) {
        if (node.reflection_probe) add_asset(paths.reflection(node.name), node.reflection_probe->hdr);
    }
    return jobs;
}

}  // namespace dh::digitalheaven
