#include "platforms/source/compile/native/compile.hpp"

#include "core/base/error.hpp"
#include "core/base/hash.hpp"
#include "core/base/parallel.hpp"
#include "platforms/source/compile/native/stages.hpp"

namespace dh::source::compile {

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
