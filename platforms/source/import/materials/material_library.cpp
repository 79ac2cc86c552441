#include "platforms/source/import/materials/material_library.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"

namespace dh::source {

namespace {

/// The same for requests that have the same answer. Cubemap patches make many of one material.
std::string question_of(const MaterialRequest& request) {
    const auto& [name, vmt] = request.lookup;
    return fmt::format("{} {} {}", request.look.has_value(), vmt ? std::to_string(vmt->layer) : request.asker, name);
}

}  // namespace

std::vector<MaterialLibrary::Added> MaterialLibrary::add(std::span<const MaterialRequest> requests) {
    std::vector<const Added*> answers;
    std::vector<std::pair<const MaterialRequest*, Added*>> open;
    for (const auto& request : requests) {
        const auto [entry, is_new] = answers_.try_emplace(question_of(request));
        if (is_new) open.emplace_back(&request, &entry->second);
        answers.push_back(&entry->second);
    }

    std::vector<MaterialRecipe> recipes(open.size());
    progress_.expect_items(open.size());
    parallel_for(open.size(), [&](std::size_t index) {
        recipes[index] = translate_material(*open[index].first, textures_);
        progress_.item_done(open[index].first->lookup.name);
    });
    for (std::size_t index = 0; index < open.size(); ++index)
        *open[index].second = insert(std::move(recipes[index]), *open[index].first);

    std::vector<Added> added(answers.size());
    std::ranges::transform(answers, added.begin(), [](const Added* answer) { return *answer; });
    return added;
}

scene::TextureId MaterialLibrary::insert(scene::Texture texture) {
    auto& png = texture.png;
    const auto [entry, is_new] = texture_ids_.try_emplace({png.owner, png.path}, scene_.textures.size());
    if (is_new) {
        scene_.textures.push_back(std::move(texture));
    } else if (scene_.textures[entry->second].png.key != png.key) {
        // Two layers of one owner can each have a file of this name.
        png.path = fmt::format("{}.{}.png", without_suffix(png.path, ".png"), png.key.substr(0, 8));
        return insert(std::move(texture));
    }
    return entry->second;
}

MaterialLibrary::Added MaterialLibrary::insert(MaterialRecipe recipe, const MaterialRequest& request) {
    auto& material = recipe.material;
    if (recipe.hidden_because) statistics_.hidden.emplace(material.name, *recipe.hidden_because);
    if (recipe.hidden_because && request.look) return {};
    material.for_each_texture([&](scene::TextureId& id) { id = insert(recipe.textures[id]); });
    for (auto* slot : {&material.solid_color, &material.filter_color}) {
        if (*slot) *slot = insert(recipe.textures[**slot]);
    }

    const auto name = material.name;
    const auto path = material.path;
    for (std::size_t attempt = 0;; ++attempt) {
        material.path = candidate_name(path, attempt);
        const auto [entry, is_new] =
            material_ids_.try_emplace({material.owner, material.path}, scene_.materials.size());
        if (is_new) break;
        material.name = scene_.materials[entry->second].name;
        if (material == scene_.materials[entry->second]) return {entry->second, recipe.mapping_size};
    }
    material.name = names_.add(name);

    if (!request.lookup.vmt) ++statistics_.missing;
    count(recipe);
    scene_.materials.push_back(std::move(material));
    return {scene_.materials.size() - 1, recipe.mapping_size};
}

void MaterialLibrary::count(const MaterialRecipe& recipe) {
    if (recipe.material.is_painted()) ++statistics_.painted;
    if (recipe.material.reflection) ++statistics_.reflecting;
    if (recipe.brightest_reflection > 1) ++statistics_.reflecting_above_one;
    statistics_.brightest_reflection = std::max(statistics_.brightest_reflection, recipe.brightest_reflection);
    for (const auto& [name, plays] : std::set(recipe.proxies.begin(), recipe.proxies.end())) {
        auto& use =
            statistics_.proxies.try_emplace(lower(name), name, MaterialStatistics::ProxyUse{}).first->second.second;
        ++(plays ? use.mapped : use.dropped);
    }
}

MaterialStatistics MaterialLibrary::statistics() const {
    auto statistics = statistics_;
    statistics.textures_scaled_down = textures_.scaled_down();
    return statistics;
}

}  // namespace dh::source
