// dh_make_large_map <folder> <models> <textures> <probes>: a game with one map, maps/large.bsp, that uses them all.
#include <fmt/core.h>

#include "core/base/parallel.hpp"
#include "core/os/file.hpp"
#include "core/os/process.hpp"
#include "platforms/source/formats/bsp_extras.hpp"
#include "platforms/source/formats/vtf_records.hpp"
#include "platforms/source/sample/bsp_builder.hpp"
#include "platforms/source/sample/model_builder.hpp"
#include "tests/support/files.hpp"

namespace dh::source {
namespace {

/// DXT1 noise of 256 pixels a side, and of 1024 for one in fifty.
Buffer noisy_texture(std::size_t number) {
    const std::uint16_t side = number % 50 == 0 ? 1024 : 256;
    Buffer file;
    file.put(vtf::Header{.width = side, .height = side, .format = 13});
    file.pad_to_multiple(64);
    file.append(test::noise(std::size_t{side} * side / 2, static_cast<std::uint32_t>(number + 1)));
    return file;
}

/// Six DXT1 faces of 128 pixels a side.
Buffer noisy_cubemap(std::size_t number) {
    Buffer file;
    file.put(vtf::Header{.width = 128, .height = 128, .flags = vtf::flag::cubemap, .format = 13});
    file.pad_to_multiple(64);
    file.append(test::noise(6 * 128 * 128 / 2, static_cast<std::uint32_t>(number + 1)));
    return file;
}

/// 1,440 vertices, in the materials whose numbers leave `number` over.
sample::ModelSource stack_of_boxes(std::size_t number, std::size_t models, std::size_t textures) {
    sample::ModelSource model{.body_parts = {{{}}}, .skins = {{}}};
    for (auto texture = number; texture < textures; texture += models) {
        model.skins[0].push_back(static_cast<std::uint16_t>(model.textures.size()));
        model.textures.push_back(fmt::format("large/{}/{}", texture / 100, texture));
    }
    for (std::size_t box = 0; box < 60; ++box) {
        const Vec3 corner{box, number % 7, box};
        model.body_parts[0][0].push_back(
            sample::box_mesh(corner, corner + 1.0F, 0, static_cast<int>(box % model.textures.size())));
    }
    return model;
}

void make_large_map(const Path& game, std::size_t models, std::size_t textures, std::size_t probes) {
    const auto write = [&](const std::string& path, Bytes bytes) {
        os::create_folders((game / path).parent_path());
        os::write_file(game / path, bytes);
    };
    const auto stem_of = [](std::size_t model) { return fmt::format("models/large/{}/{}", model / 100, model); };
    parallel_for(textures, [&](std::size_t texture) {
        const auto name = fmt::format("large/{}/{}", texture / 100, texture);
        write("materials/" + name + ".vmt", bytes_of(fmt::format("VertexLitGeneric {{ $basetexture {} }}", name)));
        write("materials/" + name + ".vtf", noisy_texture(texture));
    });
    parallel_for(models, [&](std::size_t model) {
        for (const auto& [path, bytes] : sample::build_model(stem_of(model), stack_of_boxes(model, models, textures)))
            write(path, bytes);
    });
    sample::BspBuilder map;
    for (std::size_t prop = 0; prop < 2 * models; ++prop)
        map.add_static_prop(stem_of(prop % models) + ".mdl", {.origin = Vec3{prop % 100, prop / 100, 0} * 80.0F});
    Buffer cubemaps;
    for (std::size_t probe = 0; probe < probes; ++probe) {
        const auto material = fmt::format("maps/large/floor_{}_0_0", probe);
        write("materials/" + material + ".vmt",
              bytes_of(std::string_view{"LightmappedGeneric { $envmap env_cubemap }"}));
        write(fmt::format("materials/maps/large/c{}_0_0.vtf", probe), noisy_cubemap(probe));
        map.add_panel({{probe, 0, 0}, {1, 0, 0}, {0, -1, 0}}, {material});
        cubemaps.put(bsp::Cubemap{{probe, 0, 0}});
    }
    auto image = map.build();
    image[bsp::Lump::cubemaps] = std::move(cubemaps);
    write("maps/large.bsp", image.serialize());
}

}  // namespace
}  // namespace dh::source

int main(int argc, char** argv) {
    const auto words = dh::os::arguments(argc, argv);
    if (words.size() != 4 || std::stoull(words[1]) > std::stoull(words[2])) {
        fmt::print(stderr, "Give a folder, a count of models, at least as many textures, and a count of probes.\n");
        return 2;
    }
    dh::source::make_large_map(dh::to_path(words[0]), std::stoull(words[1]), std::stoull(words[2]),
                               std::stoull(words[3]));
    return 0;
}
