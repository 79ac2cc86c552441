#pragma once

#include "protocol/events.hpp"
#include "protocol/options/export.hpp"

namespace dh::protocol {

struct MeshBlood {
    std::string mesh;
    Blood choice = Blood::on;
    std::string reason;
    std::size_t replaced_triangles = 0;
    std::size_t proxy_triangles = 0;
};

constexpr auto fields(Of<MeshBlood> /*tag*/) {
    using S = MeshBlood;
    return std::tuple{Field{&S::mesh, {"mesh", "Its node's path."}}, Field{&S::choice, {"choice"}},
                      Field{&S::reason, {"reason"}},
                      Field{&S::replaced_triangles, {"replacedTriangles", "How many its proxy stands in for."}},
                      Field{&S::proxy_triangles, {"proxyTriangles"}}};
}

struct ExportAvatarResult {
    std::string id;
    std::string name;
    std::string gma;
    std::string hash;
    bool reused = false;
    std::string model;
    std::optional<std::string> hands;
    std::optional<std::string> npc;
    CompilerChoice compiler = CompilerChoice::native;
    std::string compiler_reason;
    double scale = 1;
    double hip_ratio = 1;
    double ankle = 0;
    std::size_t bones = 0;
    std::size_t jigglebones = 0;
    std::size_t triangles = 0;
    std::size_t materials = 0;
    std::vector<std::string> flexes;
    std::vector<std::string> body_groups;
    std::map<std::string, std::string> rig;
    std::map<std::string, std::string> renamed_bones;
    std::vector<MeshBlood> blood;
    std::size_t worst_splat_before = 0;
    std::size_t worst_splat = 0;
    std::map<std::string, std::string> license;
    std::vector<std::string> adjustments;
    std::vector<Warning> warnings;
};

constexpr auto fields(Of<ExportAvatarResult> /*tag*/) {
    using S = ExportAvatarResult;
    return std::tuple{
        Field{&S::id, {"id", "As list.avatars has it."}},
        Field{&S::name, {"name"}},
        Field{&S::gma, {"gma", "The addon file."}},
        Field{&S::hash, {"hash", "Of all that decides its content."}},
        Field{&S::reused, {"reused", "The file was there already, and nothing was compiled."}},
        Field{&S::model, {"model", "The playermodel's path in the game."}},
        Field{&S::hands, {"hands"}},
        Field{&S::npc, {"npc"}},
        Field{&S::compiler, {"compiler", "The one that was used."}},
        Field{&S::compiler_reason, {"compilerReason", "Why it was."}},
        Field{&S::scale, {"scale", "Against its own size."}},
        Field{&S::hip_ratio, {"hipRatio", "Its pelvis's height over ValveBiped's."}},
        Field{&S::ankle, {"ankle", "Its foot bones' height at rest, in inches."}},
        Field{&S::bones, {"bones"}},
        Field{&S::jigglebones, {"jigglebones"}},
        Field{&S::triangles, {"triangles", "Those that are drawn, of all body groups."}},
        Field{&S::materials, {"materials"}},
        Field{&S::flexes, {"flexes", "Its flex controllers."}},
        Field{&S::body_groups, {"bodyGroups"}},
        Field{&S::rig, {"rig", "The avatar's bone for each standard one, as a .dh-rig has them."}},
        Field{&S::renamed_bones,
              {"renamedBones", "For each of the model's own bones that needed another name, the avatar's."}},
        Field{&S::blood, {"blood"}},
        Field{&S::worst_splat_before, {"worstSplatBefore", "In indices, if every mesh took blood."}},
        Field{&S::worst_splat, {"worstSplat"}},
        Field{&S::license, {"license", "The avatar's own terms, as its file states them."}},
        Field{&S::adjustments,
              {"adjustments", "What was merged, split or atlased to keep within the engine's limits."}},
        Field{&S::warnings, {"warnings"}},
    };
}

enum class ExportState : std::uint8_t { not_exported, outdated, exported };

constexpr auto names(Of<ExportState> /*tag*/) {
    return std::array{"notExported", "outdated", "exported"};
}

struct AvatarEntry {
    std::string id;
    std::string name;
    std::string file;
    ExportState state = ExportState::not_exported;
    std::optional<std::string> hash;
    std::optional<std::string> gma;
    bool shared = false;
    std::shared_ptr<const Json> request;
};

constexpr auto fields(Of<AvatarEntry> /*tag*/) {
    using S = AvatarEntry;
    return std::tuple{
        Field{&S::id, {"id", "Its barcode, or for a file a name that stays while the file does."}},
        Field{&S::name, {"name"}},
        Field{&S::file, {"file"}},
        Field{&S::state, {"state"}},
        Field{&S::hash, {"hash", "What an export would have now. Of a file, only while its last export holds."}},
        Field{&S::gma, {"gma", "Its last export."}},
        Field{&S::shared, {"shared", "Whether the addon may list and export it."}},
        Field{&S::request, {"request", "The rig, pick and settings of its last export, as export.avatar takes them."}}};
}

struct AvatarList {
    std::vector<AvatarEntry> avatars;
    std::string folder;
    std::vector<Warning> warnings;
};

constexpr auto fields(Of<AvatarList> /*tag*/) {
    return std::tuple{Field{&AvatarList::avatars, {"avatars"}},
                      Field{&AvatarList::folder, {"folder", "Files that are put here are listed."}},
                      Field{&AvatarList::warnings, {"warnings"}}};
}

}  // namespace dh::protocol
