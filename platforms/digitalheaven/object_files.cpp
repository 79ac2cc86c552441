#include "platforms/digitalheaven/object_files.hpp"

#include <algorithm>

#include "core/base/json.hpp"
#include "platforms/digitalheaven/layout.hpp"
#include "platforms/digitalheaven/material_file.hpp"

namespace dh::digitalheaven {

namespace {

/// Keeps what is one map's own apart from that of the other maps in its pallet.
std::string maps_folder(const scene::Scene& scene) {
    return fmt::format("maps/{}/", scene.name);
}

/// Which of its clips a map uses is that map's business.
bool belongs_to_map(const ObjectLook& look, const scene::Scene& scene) {
    const auto wears_maps = [&](std::size_t skin) {
        return std::ranges::any_of(scene.models[look.model].skins.at(skin),
                                   [&](const auto& slot) { return scene.materials[slot.second].owner.empty(); });
    };
    const bool has_map = !scene.provenance.pallet.empty();
    return (look.is_animated && has_map) ||
           (!scene.models[look.model].owner.empty() && (wears_maps(0) || wears_maps(look.skin)));
}

void add_body_groups(Json& json, const scene::Model& model) {
    const auto drawn = model.drawn_parts();
    for (std::size_t part = 0; part < drawn.size(); ++part) {
        if (!drawn[part]) json["children"][model.parts[part].name]["enabled"] = false;
    }
    for (const auto& group : model.body_groups) {
        if (group.choices.size() == 1) continue;
        Json choices;
        for (const auto part : group.choices) choices.push_back(part ? Json(model.parts[*part].name) : Json());
        json["bodyGroups"].push_back({{"name", group.name}, {"parts", std::move(choices)}});
    }
}

}  // namespace

std::optional<ObjectLook> ObjectLook::inherited() const {
    if (is_animated) return ObjectLook{model, skin, tint};
    if (tint != scene::no_tint) return ObjectLook{model, skin};
    return skin != 0 ? std::optional{ObjectLook{model}} : std::nullopt;
}

ObjectLook look_of(const scene::Node& node, const scene::Instance& instance, const scene::Scene& scene) {
    const auto is_included = [&](scene::ClipId id) { return scene.models[instance.model].clips[id].is_included; };
    return {instance.model, instance.skin, node.tint, std::ranges::any_of(instance.clips, is_included)};
}

bool uses_included_clips(const scene::Model& model) {
    return std::ranges::any_of(model.used_clips, [&](scene::ClipId id) { return model.clips[id].is_included; });
}

std::set<scene::ClipId> clips_in_mesh(const scene::Model& model, bool is_animated) {
    auto clips = is_animated ? model.used_clips : std::set<scene::ClipId>{};
    for (scene::ClipId id = 0; id < model.clips.size() && !model.clips[id].is_included; ++id) clips.insert(id);
    return clips;
}

PalletFile mesh_file(const scene::Model& model, bool is_animated, const scene::Scene& scene) {
    const auto path = fmt::format("meshes/{}{}.glb", model.path, is_animated ? ".animated" : "");
    return is_animated && !scene.provenance.pallet.empty() ? PalletFile{"", maps_folder(scene) + path}
                                                           : PalletFile{model.owner, path};
}

PalletFile object_file(const ObjectLook& look, const scene::Scene& scene) {
    const auto& model = scene.models[look.model];
    const auto path =
        fmt::format("objects/{}{}{}{}.dh-obj", model.path, look.skin == 0 ? "" : fmt::format(".skin{}", look.skin),
                    scene::tint_suffix(look.tint), look.is_animated ? ".animated" : "");
    return belongs_to_map(look, scene) ? PalletFile{"", maps_folder(scene) + path} : PalletFile{model.owner, path};
}

std::string object_text(const ObjectLook& look, const scene::Scene& scene, PalletSet& pallets, Warnings& warnings) {
    const auto& model = scene.models[look.model];
    const auto owner = object_file(look, scene).owner;
    const auto refer = [&](const PalletFile& file) { return pallets.refer(owner, file.owner, file.path); };
    const auto inherited = look.inherited();

    Json json;
    json["$type"] = "dh.object";
    json["name"] = last_name(model.path);
    if (inherited) json["inherits"] = refer(object_file(*inherited, scene));
    if (!inherited || look.is_animated) {
        json["model"] = refer(mesh_file(model, look.is_animated, scene));
        for (const auto clip : clips_in_mesh(model, look.is_animated)) json["clips"].push_back(model.clips[clip].name);
    }
    if (!inherited) add_body_groups(json, model);

    for (std::size_t part = 0; part < model.parts.size() && !look.is_animated; ++part) {
        auto materials = Json::object();
        for (const auto slot : model.parts[part].slots) {
            const auto id = model.skins.at(look.skin).at(slot);
            const auto& material = scene.materials[id];
            if (inherited && look.tint == scene::no_tint && id == model.skins.at(0).at(slot)) continue;
            if (is_games(owner) && is_addons(material.owner)) {
                warnings.add(
                    "addonOnly", model.path,
                    "The model {} is a game's and its material {} only an addon's, so that surface is left unbound.",
                    model.path, material.name);
            } else {
                materials[model.slots[slot]] = refer({material.owner, material_path(material, look.tint)});
            }
        }
        if (inherited && materials.empty()) continue;
        auto& renderer = json["children"][model.parts[part].name]["components"].emplace_back();
        renderer["$type"] = "dh.renderer";
        renderer["mesh"] = part;
        renderer["materials"] = std::move(materials);
    }
    return pretty_json(json);
}

}  // namespace dh::digitalheaven
