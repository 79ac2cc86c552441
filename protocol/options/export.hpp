#pragma once

#include <map>

#include "protocol/options/compile.hpp"

namespace dh::protocol {

enum class Proportions : std::uint8_t { own, hl2 };
enum class Fit : std::uint8_t { hips, eyes };
enum class Blood : std::uint8_t { on, off, proxy };

constexpr auto names(Of<Proportions> /*tag*/) {
    return std::array{"own", "hl2"};
}

constexpr auto names(Of<Fit> /*tag*/) {
    return std::array{"hips", "eyes"};
}

constexpr auto names(Of<Blood> /*tag*/) {
    return std::array{"on", "off", "proxy"};
}

/// What shapes a playermodel. With `Value` as `std::optional` it is one layer, which holds only what it states.
template <template <class> class Value>
struct PlayermodelKeys {
    template <class T>
    static constexpr Value<T> usually(T value) {
        return std::is_same_v<Value<T>, T> ? Value<T>{value} : Value<T>{};
    }

    Value<Proportions> proportions = usually(Proportions::own);
    Value<Fit> fit = usually(Fit::hips);
    Value<bool> spring_bones = usually(true);
    Value<std::vector<std::string>> still_bones{};
    Value<bool> hands = usually(true);
    Value<bool> npcs = usually(true);
    Value<bool> expressions = usually(true);
    Value<std::vector<std::string>> body_groups{};
    Value<std::map<std::string, Blood>> blood{};
    Value<int> blood_splat_budget = usually(10240);
    Value<int> blood_proxy_splat = usually(10240);
    Value<double> blood_tiny_mesh = usually(0.1);
    Value<double> jiggle_stable_frame_rate = usually(20.0);
    Value<double> jiggle_safety_stop = usually(80.0);
};

template <class T>
using Always = T;
using PlayermodelSettings = PlayermodelKeys<Always>;
using PlayermodelLayer = PlayermodelKeys<std::optional>;

template <template <class> class Value>
constexpr auto fields(Of<PlayermodelKeys<Value>> /*tag*/) {
    using S = PlayermodelKeys<Value>;
    constexpr Range splats{3, 1 << 24};
    return std::tuple{
        Field{&S::proportions,
              {"proportions", "own keeps its limbs' lengths; hl2 stretches them to a stock player's."}},
        Field{&S::fit, {"fit", "hips scales it to a stock player's hips, by at most 1.3; eyes to its eyes."}},
        Field{&S::spring_bones,
              {.name = "springBones", .help = "Whether spring chains become jigglebones.", .placeholder = "on|off"}},
        Field{&S::still_bones,
              {.name = "stillBones", .help = "Bones that do not jiggle, nor any below them.", .placeholder = "bone"}},
        Field{&S::hands, {.name = "hands", .help = "Whether to make the first-person hands.", .placeholder = "on|off"}},
        Field{&S::npcs, {.name = "npcs", .help = "Whether to make the NPC model.", .placeholder = "on|off"}},
        Field{&S::expressions,
              {.name = "expressions",
               .help = "Whether expressions other than the eyelids' become flexes.",
               .placeholder = "on|off"}},
        Field{&S::body_groups,
              {.name = "bodyGroups", .help = "Meshes that the player can take off.", .placeholder = "mesh"}},
        Field{&S::blood,
              {.name = "blood", .help = "How a mesh takes blood: on, off or proxy.", .placeholder = "mesh=choice"}},
        Field{&S::blood_splat_budget,
              {.name = "bloodSplatBudget", .help = "The most indices in one splat of blood.", .range = splats}},
        Field{&S::blood_proxy_splat,
              {.name = "bloodProxySplat", .help = "The same for one proxy alone.", .range = splats}},
        Field{&S::blood_tiny_mesh,
              {.name = "bloodTinyMesh",
               .help = "A mesh within this share of the height takes no blood.",
               .range = Range{0, 1}}},
        Field{&S::jiggle_stable_frame_rate,
              {.name = "jiggleStableFrameRate",
               .help = "The lowest frame rate at which jigglebones stay stable.",
               .range = Range{1, 1000}}},
        Field{&S::jiggle_safety_stop,
              {.name = "jiggleSafetyStop",
               .help = "How many degrees a chain with no limit may swing.",
               .range = Range{0, 180}}},
    };
}

struct ExportAvatarOptions : CompilerOptions, PlayermodelLayer {
    std::string avatar;
    std::optional<std::string> out;
    std::optional<std::string> rig;
    std::optional<std::string> pick;
    bool rebuild = false;
    bool no_share = false;
};

constexpr auto fields(Of<ExportAvatarOptions> /*tag*/) {
    using S = ExportAvatarOptions;
    return std::tuple_cat(
        std::tuple{
            Field{&S::avatar,
                  {"avatar", "A VRM, GLB, glTF, FBX, .unitypackage or .dh-avatar file, a barcode, or an id.",
                   Use::argument}},
            Field{&S::out,
                  {.name = "out",
                   .help = "A .gma, or its folder. Default: the game's data/digitalheaven/avatars, else here.",
                   .placeholder = "dir"}},
            Field{&S::rig,
                  {.name = "rig", .help = "A .dh-rig that corrects which bone is which.", .placeholder = "file"}},
            Field{&S::pick, {.name = "pick", .help = "Which prefab or FBX of a .unitypackage.", .placeholder = "name"}},
            Field{&S::rebuild, {"rebuild", "Export it even if it is unchanged."}},
            Field{&S::no_share, {"noShare", "Do not let the addon list it for being exported into the game."}}},
        fields(Of<PlayermodelLayer>{}), fields(Of<CompilerOptions>{}));
}

}  // namespace dh::protocol
