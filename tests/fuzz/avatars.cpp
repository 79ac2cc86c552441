// Avatars. FBX is left out: assimp reads that, in a program of its own.
#include <fmt/format.h>
#include <zlib.h>

#include "core/avatar/edit.hpp"
#include "core/avatar/humanoid.hpp"
#include "platforms/digitalheaven/avatars/read_avatar.hpp"
#include "platforms/digitalheaven/manifest.hpp"
#include "platforms/gltf/read/read_avatar.hpp"
#include "platforms/source/compile/native/compile.hpp"
#include "platforms/source/export/playermodel.hpp"
#include "platforms/unity/read_avatar.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace dh::fuzz {

namespace {

avatar::Avatar read_gltf_model(const archive::Blob& file, const avatar::FindFile& beside) {
    return gltf::read_avatar(file, beside, {});
}

avatar::Avatar recognised(avatar::Avatar avatar) {
    if (avatar.rig.empty()) avatar.rig = avatar::recognise_rig(avatar);
    avatar::recognise_expressions(avatar);
    avatar::paint_vertex_colors(avatar);
    return avatar;
}

avatar::Avatar gltf_avatar(const Input& input) {
    return recognised(read_gltf_model(input.blob("a.glb"), [&](std::string_view name) {
        const auto found = input.others.find(std::string{name});
        return found == input.others.end() ? std::nullopt
                                           : std::optional{archive::Blob{Buffer{found->second}, found->first}};
    }));
}

void fuzz_gltf(Input& input) {
    std::ignore = gltf_avatar(input);
}

/// The same, and on to a compiled model, which is far slower.
void fuzz_playermodel(Input& input) {
    static const auto biped = source::playermodel::stock_biped();
    const auto avatar = gltf_avatar(input);
    const protocol::PlayermodelSettings settings{.hands = false};
    source::playermodel::Context context{avatar, settings, biped, input.progress};
    std::ignore =
        source::compile::compile_natively(source::playermodel::build_playermodel(context, "0", "a").model, {});
}

/// The files are packed here, since a change to packed bytes would get no further than the checksum.
void fuzz_unity(Input& input) {
    Buffer tar;
    for (const auto& [path, bytes] : input.others) {
        tar.append(path + std::string(124 - path.size(), '\0') + fmt::format("{:011o}", bytes.size()));
        tar.pad_to_multiple(512);
        tar.append(bytes);
        tar.pad_to_multiple(512);
    }
    auto size = compressBound(tar.size());
    Buffer packed(size);
    require(compress2(packed.data(), &size, tar.data(), tar.size(), Z_NO_COMPRESSION) == Z_OK, "zlib packs it");
    packed.resize(size);
    std::ignore =
        recognised(unity::read_avatar({std::move(packed), "a.unitypackage"}, {}, read_gltf_model, input.progress));
}

void fuzz_pallet(Input& input) {
    const auto file = input.on_disk("Source/pallet/a.dh-avatar");
    std::ignore = digitalheaven::read_manifest(file.parent_path());
    std::ignore = digitalheaven::amended_manifest(input.others["Source/pallet/pallet.dh"], {"org.other"}, {});
    digitalheaven::Shelf shelf{file.parent_path().parent_path().parent_path(), input.progress.warnings()};
    store::Inputs inputs;
    const auto avatar = recognised(
        digitalheaven::read_avatar(shelf.add_pallet_of(file), {shelf, inputs, input.progress}, read_gltf_model));
    for (const auto& material : avatar.materials) {
        if (material.color) input.attempt([&] { std::ignore = material.color.load(); });
    }
}

}  // namespace

std::span<const Target> avatar_targets() {
    static constexpr auto targets = std::to_array<Target>({
        {"gltf", fuzz_gltf},
        {"playermodel", fuzz_playermodel},
        {"unity", fuzz_unity},
        {"pallet", fuzz_pallet},
    });
    return targets;
}

}  // namespace dh::fuzz
