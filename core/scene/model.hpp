#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>

#include "core/base/warnings.hpp"
#include "core/geometry/hull.hpp"
#include "core/scene/mesh.hpp"

namespace dh::scene {

using ModelId = std::size_t;
/// An index into a model's `clips`.
using ClipId = std::size_t;

struct Bone {
    std::string name;
    std::optional<std::size_t> parent;  ///< Comes before it.
    /// In its parent's frame, as the model stands when nothing plays.
    Transform rest;
    /// From the frame of the meshes into its own.
    Transform inverse_bind;
};

/// One bone in its parent's frame. Each list has a key for every frame, or one for all.
struct Track {
    std::vector<Vec3> positions;
    std::vector<Quat> rotations;
};

struct Clip {
    std::string name;
    std::size_t frames = 1;
    float frames_per_second = 30;
    bool loops = false;
    /// The game adds it to whatever else plays. Here it is added to the rest pose.
    bool is_additive = false;
    std::vector<Track> tracks;  ///< One for each bone.
};

/// A rigid body made of convex pieces.
struct Solid {
    /// Whose frame it is in; otherwise the model's.
    std::optional<std::size_t> bone;
    float kilograms = 0;
    std::string surface;
    std::vector<geometry::Hull> hulls;
};

/// What a model's files decode to.
struct ModelData {
    std::vector<Bone> bones;
    std::vector<Mesh> parts;
    std::map<ClipId, Clip> clips;
    std::vector<Solid> solids;
};

/// Parts of which one is drawn at a time.
struct BodyGroup {
    std::string name;
    /// The first is the default. Nothing for a choice that draws none.
    std::vector<std::optional<std::size_t>> choices;
};

/// A model as a recipe, with what is needed to place it.
struct Model {
    struct Part {
        std::string name;
        std::vector<std::size_t> slots;
    };

    struct ClipName {
        std::string name;
        /// It lies in a model that this one includes, which a thousand clips may.
        bool is_included = false;
        float seconds = 0;
        bool loops = false;
    };

    std::string owner;  ///< As an asset's.
    std::string path;   ///< As an asset's, without an extension: `models/props/crate`.
    /// Of its own files.
    Hash key;
    /// Of the files that it includes.
    Hash included_key;
    /// Tells it from another model of its path.
    Hash place;

    std::vector<std::string> slots;
    /// In the skins that the scene uses, the material of each slot that a part wears. Skin 0 is always there.
    std::map<std::size_t, std::map<std::size_t, MaterialId>> skins;
    std::vector<Part> parts;
    std::vector<BodyGroup> body_groups;
    std::vector<ClipName> clips;
    std::set<ClipId> used_clips;

    /// Safe from any thread. A clip that cannot be read is left out with a warning.
    std::function<ModelData(const std::set<ClipId>&, Warnings&, const std::stop_token&)> load;

    /// For each part. `body` has a choice for each group, or is empty for the defaults.
    [[nodiscard]] std::vector<bool> drawn_parts(std::span<const std::size_t> body = {}) const;
};

}  // namespace dh::scene
