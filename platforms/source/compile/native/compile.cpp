#include "platforms/source/compile/native/compile.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/hash.hpp"
#include "core/base/parallel.hpp"
#include "platforms/source/compile/native/stages.hpp"

namespace dh::source::compile {

namespace {

void check_limits(const Description& model) {
    const auto require = [&](std::size_t count, std::size_t most, std::string_view what) {
        if (count > most)
            throw Error{Code::limit_exceeded, "{} has {} {}; the engine's limit is {}.", model.name, count, what, most};
    };
    require(model.name.size(), limit::name_length, "letters in its name");
    require(model.bones.size(), limit::bones, "bones");
    require(model.materials.size(), limit::materials, "materials");
    require(model.controllers.size(), limit::controllers, "flex controllers");
    require(model.flex_names.size(), limit::flex_names, "flexes");
    require(model.physics.solids.size(), limit::solids, "solids");
    require(model.lod_distances.size(), limit::lods, "levels of detail");
    model.for_each_mesh([&](const Mesh& mesh) {
        for (const auto& flex : mesh.flexes) {
            if (std::ranges::any_of(flex.deltas, [](const FlexDelta& delta) {
                    return glm::any(glm::greaterThanEqual(glm::abs(delta.position), Vec3{limit::flex_reach}));
                }))
                throw Error{Code::limit_exceeded,
                            "The flex {} moves a vertex by {} units or more along an axis, which the engine cannot.",
                            model.flex_names[flex.name], limit::flex_reach};
        }
    });
}

}  // namespace

CompiledFiles compile_natively(Description model, const std::stop_token& stop) {
    check_limits(model);
    split_to_limits(model.body_parts);
    if (model.hitbox_sets.empty()) {
        model.hitbox_sets = {hitboxes_from_vertices(model)};
        model.flags |= studio::model_flag::generated_hitboxes;
    }
    throw_if_canceled(stop);
    std::array<Buffer, 4> files;
    in_parallel({[&] { files[2] = write_vtx(model); }, [&] { files[0] = write_mdl(model); },
                 [&] { files[1] = write_vvd(model); },
                 [&] { files[3] = model.physics.solids.empty() ? Buffer{} : write_phy(model); }});

    // It only pairs the files.
    Hasher hasher;
    for (const auto& file : files) hasher.add_bytes(file);
    const auto checksum = static_cast<std::uint32_t>(std::stoul(hasher.finish().substr(0, 8), nullptr, 16));
    constexpr std::array endings{".mdl", ".vvd", ".dx90.vtx", ".phy"};
    constexpr std::array checksum_places{8, 8, 16, 12};
    CompiledFiles compiled;
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (files[index].empty()) continue;
        std::memcpy(files[index].data() + checksum_places[index], &checksum, sizeof(checksum));
        compiled[endings[index]] = std::move(files[index]);
    }
    validate(compiled, model.stem());
    return compiled;
}

}  // namespace dh::source::compile
