#include <boost/container_hash/hash.hpp>

#include <numeric>
#include <unordered_map>

#include "core/base/parallel.hpp"
#include "platforms/source/compile/qc/recipe.hpp"

namespace dh::source::compile {

namespace {

/// Normals within two degrees are one.
constexpr float same_normal = 0.99939F;

std::string material_named(std::string_view text) {
    const auto name = without_suffix(without_prefix(trim(text), "\""), "\"");
    const auto dot = name.rfind('.');
    const bool is_picture =
        dot != std::string_view::npos &&
        is_one_of(lower(name.substr(dot)), {".bmp", ".tga", ".png", ".jpg", ".dds", ".psd", ".vtf", ".vmt"});
    return std::string{is_picture ? name.substr(0, dot) : name};
}

std::int32_t need_material(Description& model, std::string_view text) {
    const auto name = material_named(text);
    if (const auto index = index_named(model.materials, name, std::identity{})) return *index;
    model.materials.push_back(name);
    return static_cast<std::int32_t>(model.materials.size() - 1);
}

/// Makes one vertex of the corners that are alike.
class Welder {
public:
    std::uint32_t add(const SmdCorner& corner, const BoneMap& map, Mesh& mesh) {
        const std::array key{corner.position.x, corner.position.y, corner.position.z, corner.uv.x, corner.uv.y};
        auto& alike = seen_[key];
        for (const auto& [first, index] : alike) {
            if (glm::dot(first->normal, corner.normal) > same_normal) return index;
        }
        studio::Vertex vertex{
            .weights = corner.skin.weights, .bone_count = corner.skin.count, .normal = Vec3{0}, .uv = corner.uv};
        for (std::size_t slot = 0; slot < corner.skin.count; ++slot) {
            const auto& move = map.moves[corner.skin.bones[slot]];
            vertex.bones[slot] = static_cast<std::uint8_t>(map.bones[corner.skin.bones[slot]]);
            vertex.position += corner.skin.weights[slot] * (move * corner.position);
            vertex.normal += corner.skin.weights[slot] * (move.rotation * corner.normal);
        }
        vertex.normal = direction_or(vertex.normal, corner.normal);
        if (vertex.bones == decltype(vertex.bones){})
            vertex = {.position = vertex.position, .normal = vertex.normal, .uv = vertex.uv};
        mesh.vertices.push_back(vertex);
        return alike.emplace_back(&corner, static_cast<std::uint32_t>(mesh.vertices.size() - 1)).second;
    }

private:
    using Key = std::array<float, 5>;
    std::unordered_map<Key, std::vector<std::pair<const SmdCorner*, std::uint32_t>>, boost::hash<Key>> seen_;
};

/// For each level of detail. Null where nothing is drawn.
std::vector<const Smd*> sources_of(const ChoiceRecipe& choice, const Recipe& recipe) {
    std::vector sources{choice.source};
    for (const auto& replacements : recipe.replacements)
        sources.push_back(replacements.contains(choice.source) ? replacements.at(choice.source) : choice.source);
    return sources;
}

void add_eyeballs(SubModel& model, const ChoiceRecipe& choice, const Description& whole) {
    for (const auto& eyeball : choice.eyeballs) {
        const auto bone = index_named(whole.bones, eyeball.bone.name, &Bone::name);
        const auto mesh = index_named(model.meshes, material_named(eyeball.material),
                                      [&](const Mesh& one) { return whole.materials[one.material]; });
        if (!bone || !mesh)
            eyeball.bone.place.fail("the eyeball's bone {} or its material {} is not in the model.", eyeball.bone.name,
                                    eyeball.material);
        model.meshes[*mesh].eyeball = static_cast<std::int32_t>(model.eyeballs.size());
        const auto inwards = frames_of(whole.bones)[*bone].inverse();
        auto& record = model.eyeballs.emplace_back(eyeball.record);
        record.bone = *bone;
        record.origin = inwards * record.origin;
        record.up = inwards.rotation * Vec3{0, 0, 1};
        record.forward = inwards.rotation * Vec3{0, -1, 0};
    }
}

SubModel sub_model_of(const ChoiceRecipe& choice, const Recipe& recipe) {
    if (choice.source == nullptr) return {"blank"};
    const auto sources = sources_of(choice, recipe);
    std::map<std::int32_t, std::pair<Mesh, Welder>> by_material;
    for (std::size_t lod = 0; lod < sources.size(); ++lod) {
        if (sources[lod] == nullptr) continue;
        const BoneMap map{*sources[lod], recipe};
        for (const auto& [name, corners] : sources[lod]->triangles) {
            const auto material =
                index_named(recipe.model.materials, material_named(name), std::identity{}).value_or(0);
            auto& [mesh, welder] = by_material[material];
            mesh.material = material;
            mesh.triangles.resize(sources.size());
            for (auto rest = std::span{corners}; !rest.empty(); rest = rest.subspan(3)) {
                for (const auto corner : {0, 2, 1}) mesh.triangles[lod].push_back(welder.add(rest[corner], map, mesh));
            }
        }
    }
    SubModel model{choice.source->name};
    for (auto& [material, entry] : by_material) model.meshes.push_back(std::move(entry.first));
    add_eyeballs(model, choice, recipe.model);
    add_flexes(model, choice);
    return model;
}

void add_skins(Recipe& recipe) {
    auto& model = recipe.model;
    for (const auto& row : recipe.skin_rows) {
        for (const auto& name : row) need_material(model, name);
    }
    std::vector<std::uint16_t> plain(model.materials.size());
    std::ranges::iota(plain, 0);
    model.skins.assign(std::max<std::size_t>(recipe.skin_rows.size(), 1), plain);
    for (std::size_t skin = 1; skin < recipe.skin_rows.size(); ++skin) {
        const auto& [first, row] = std::tie(recipe.skin_rows[0], recipe.skin_rows[skin]);
        for (std::size_t slot = 0; slot < std::min(first.size(), row.size()); ++slot)
            model.skins[skin][need_material(model, first[slot])] =
                static_cast<std::uint16_t>(need_material(model, row[slot]));
    }
}

}  // namespace

void build_meshes(Recipe& recipe) {
    std::vector<std::pair<const ChoiceRecipe*, SubModel*>> jobs;
    for (std::size_t part = 0; part < recipe.choices.size(); ++part) {
        for (auto* model = recipe.model.body_parts[part].choices.data(); const auto& choice : recipe.choices[part]) {
            jobs.emplace_back(&choice, model++);
            for (const auto* source : sources_of(choice, recipe)) {
                if (source == nullptr) continue;
                for (const auto& [material, corners] : source->triangles) need_material(recipe.model, material);
            }
        }
    }
    add_skins(recipe);
    if (recipe.model.material_folders.empty()) recipe.model.material_folders.emplace_back();
    parallel_for(jobs.size(),
                 [&](std::size_t index) { *jobs[index].second = sub_model_of(*jobs[index].first, recipe); });
}

}  // namespace dh::source::compile
