#pragma once

#include "platforms/digitalheaven/pallet_set.hpp"

namespace dh::digitalheaven {

/// A model as one `.dh-obj` shows it. Each but the plainest inherits the one without its last trait.
struct ObjectLook {
    scene::ModelId model = 0;
    std::size_t skin = 0;
    scene::Tint tint = scene::no_tint;
    /// With clips from the models that it includes, which its shared GLB is spared.
    bool is_animated = false;

    [[nodiscard]] std::optional<ObjectLook> inherited() const;
};

[[nodiscard]] ObjectLook look_of(const scene::Node& node, const scene::Instance& instance, const scene::Scene& scene);

struct PalletFile {
    std::string owner;
    std::string path;

    auto operator<=>(const PalletFile&) const = default;
};

[[nodiscard]] bool uses_included_clips(const scene::Model& model);
[[nodiscard]] std::set<scene::ClipId> clips_in_mesh(const scene::Model& model, bool is_animated);
[[nodiscard]] PalletFile mesh_file(const scene::Model& model, bool is_animated, const scene::Scene& scene);
/// Beside its model, unless it needs something of the map's.
[[nodiscard]] PalletFile object_file(const ObjectLook& look, const scene::Scene& scene);

/// A `.dh-obj`. A game's model leaves a slot unbound, with a warning, when only an addon has its material.
[[nodiscard]] std::string object_text(const ObjectLook& look, const scene::Scene& scene, PalletSet& pallets,
                                      Warnings& warnings);

}  // namespace dh::digitalheaven
