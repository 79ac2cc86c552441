#pragma once

#include <map>
#include <set>

#include "core/scene/names.hpp"
#include "core/scene/scene.hpp"
#include "platforms/source/import/materials/translate.hpp"

namespace dh::source {

struct MaterialStatistics {
    struct ProxyUse {
        std::size_t mapped = 0;
        std::size_t dropped = 0;
    };

    std::size_t missing = 0;
    std::size_t painted = 0;
    std::size_t reflecting = 0;
    std::size_t reflecting_above_one = 0;
    float brightest_reflection = 0;
    std::size_t textures_scaled_down = 0;
    /// By the proxy's name in lower case, with its first spelling.
    std::map<std::string, std::pair<std::string, ProxyUse>> proxies;
    /// Why, by the material's name.
    std::map<std::string, std::string> hidden;
};

/// Puts materials and their textures into a scene, each once and under a name and a path of its own.
class MaterialLibrary {
public:
    struct Added {
        /// Nothing for an invisible one that a map's faces wear, since those are left out.
        std::optional<scene::MaterialId> id;
        std::optional<image::Size> mapping_size;
    };

    MaterialLibrary(const archive::FileStack& files, std::size_t texture_size_cap, scene::Scene& scene,
                    Progress& progress)
        : textures_(files, texture_size_cap, progress), scene_(scene), progress_(progress) {}

    /// On every core, counting items. One answer for each request.
    [[nodiscard]] std::vector<Added> add(std::span<const MaterialRequest> requests);
    [[nodiscard]] MaterialStatistics statistics() const;

private:
    using Place = std::pair<std::string, std::string>;

    [[nodiscard]] Added insert(MaterialRecipe recipe, const MaterialRequest& request);
    [[nodiscard]] scene::TextureId insert(scene::Texture texture);
    void count(const MaterialRecipe& recipe);

    TextureFiles textures_;
    scene::Scene& scene_;
    Progress& progress_;
    std::map<std::string, Added> answers_;
    std::map<Place, scene::TextureId> texture_ids_;
    std::map<Place, scene::MaterialId> material_ids_;
    scene::UniqueNames names_;
    MaterialStatistics statistics_;
};

}  // namespace dh::source
