#include "platforms/source/import/map_props.hpp"

#include <algorithm>

#include "core/archive/content_path.hpp"
#include "platforms/source/formats/bsp_extras.hpp"
#include "platforms/source/formats/bsp_static_props.hpp"
#include "platforms/source/formats/values.hpp"
#include "platforms/source/import/prop_entities.hpp"
#include "platforms/source/import/space.hpp"

namespace dh::source {

namespace {

constexpr std::size_t door_hardware_group = 1;

/// A prop that waits for its model.
struct Placement {
    std::size_t request = 0;
    /// Of an entity, its node's index; a static prop brings a node of its own.
    std::optional<std::size_t> node_index;
    scene::Node node;
    scene::Instance instance;
    Looks looks;
    /// Among its request's.
    std::optional<std::size_t> light;
    PlacedProp prop;
};

float usable_scale(float scale) {
    return scale > 1e-6F && scale < 1e6F ? scale : 1;
}

std::vector<std::size_t> body_of(const Entity& entity, const scene::Model& model, const ImportedModel& facts) {
    const std::size_t body = std::max(0, to_int(entity.get("setbodygroup"), to_int(entity.get("body"))));
    std::vector<std::size_t> choices;
    for (const auto& group : model.body_groups) {
        const bool is_hardware =
            choices.size() == door_hardware_group && entity.class_name().starts_with("prop_door_rotating");
        const std::size_t hardware = std::max(0, to_int(entity.get("hardware")));
        choices.push_back(is_hardware && hardware < group.choices.size()
                              ? hardware
                              : body / facts.body_bases[choices.size()] % group.choices.size());
    }
    return std::ranges::count(choices, 0) == std::ssize(choices) ? std::vector<std::size_t>{} : choices;
}

class PropImporter {
public:
    PropImporter(const MapContext& context, const archive::FileSource* pakfile) : context_(context), pakfile_(pakfile) {
        for (const auto* key :
             {"static", "entity", "missing", "failed", "leftOut", "tintedProps", "vertexLit", "animated"})
            counts_[key] = 0;
    }

    MapProps run() && {
        bsp::StaticProps statics;
        progress_.warnings().attempt("lumpUnreadable", "sprp", [&] { statics = bsp::read_static_props(context_.map); });
        for (std::size_t index = 0; index < statics.props.size(); ++index)
            add_static(statics.props[index], statics.models[statics.props[index].model], 's', index);
        add_detail_models();
        const NamedLooks looks{context_.entities};
        for (std::size_t index = 0; index < context_.nodes.size(); ++index) {
            if (const auto* entity = context_.nodes[index].entity; entity != nullptr && is_prop(*entity))
                add_entity(*entity, index, looks);
        }

        auto models = import_models(requests_, context_.files, context_.materials, scene_, progress_);
        progress_.expect_items(placements_.size());
        for (auto& placement : placements_) {
            place(placement, models[placement.request]);
            progress_.item_done(requests_[placement.request].path);
        }
        for (const auto& model : models) {
            if (!model.id) continue;
            result_.shapes.push_back(model.shapes);
            result_.key_values.push_back(model.key_values);
        }
        const auto models_with = [&](Physics physics) {
            return std::ranges::count_if(
                models, [&](const ImportedModel& model) { return model.id && model.physics == physics; });
        };
        counts_["modelsWithPhysics"] = models_with(Physics::pieces);
        counts_["modelsWithoutPhysics"] = models_with(Physics::no_file);
        counts_["modelsWithUnreadablePhysics"] = models_with(Physics::unreadable);
        counts_["placed"] = counts_["static"] + counts_["entity"];
        counts_["uniqueModels"] = scene_.models.size();
        counts_["tintedVariants"] = tinted_variants_.size();
        return std::move(result_);
    }

private:
    /// Null for a name that leads nowhere.
    Placement* add(std::string_view model, int skin) {
        const auto path = archive::content_path(trim(model));
        if (!path) {
            progress_.warnings().add("badPath", model, "The model \"{}\" has no name inside the game's files.", model);
            ++counts_["missing"];
            return nullptr;
        }
        const auto [entry, is_new] = request_numbers_.try_emplace(*path, requests_.size());
        if (is_new) requests_.push_back({*path});
        auto& placement = placements_.emplace_back(Placement{entry->second});
        requests_[entry->second].skins.insert(placement.instance.skin = std::max(skin, 0));
        return &placement;
    }

    [[nodiscard]] std::optional<archive::StoredFile> baked_light(std::size_t index) const {
        std::optional<archive::StoredFile> file;
        progress_.warnings().attempt("badVertexLight", "pakfile", [&] {
            for (const bool is_hdr : {context_.surfaces.is_hdr, !context_.surfaces.is_hdr}) {
                if (!file && pakfile_ != nullptr)
                    file = pakfile_->find(fmt::format("sp_{}{}.vhv", is_hdr ? "hdr_" : "", index));
            }
        });
        return file;
    }

    void add_detail_models() {
        const auto& details = context_.details;
        for (std::size_t index = 0; index < details.props.size(); ++index) {
            const auto& detail = details.props[index];
            if (detail.type == 0)
                add_static({{detail.origin, detail.angles}, bsp::prop_flag::no_vertex_light},
                           details.models[detail.shape], 'd', index);
        }
    }

    void add_static(const bsp::StaticProp& prop, const std::string& model, char id_letter, std::size_t index) {
        using namespace bsp::prop_flag;
        if ((prop.flags & no_draw) != 0 || prop.is_for_old_cards || !is_finite(prop.origin) ||
            !is_finite(prop.angles)) {
            ++counts_["leftOut"];
            return;
        }
        auto* placement = add(model, prop.skin);
        if (placement == nullptr) return;
        auto& request = requests_[placement->request];
        placement->node = {
            .id = fmt::format("{}{}", id_letter, index),
            .name = valid_utf8(fmt::format("{}_{}", without_suffix(last_name(request.path), ".mdl"), index)),
            .position = scene_position(prop.origin),
            .rotation = scene_rotation(prop.angles),
            .scale = usable_scale(prop.scale),
            .tint = prop.color,
            .entity = {{"classname", id_letter == 's' ? "prop_static" : "prop_detail"},
                       {"model", valid_utf8(request.path)}},
            .in_backdrop = context_.room.holds(prop.origin)};
        placement->prop = {.solid = prop.solid,
                           .lit_from = (prop.flags & has_lighting_origin) != 0 ? prop.lighting_origin : prop.origin};
        placement->instance.is_static = true;
        if ((prop.flags & (fades | fades_by_screen_size)) == fades)
            placement->instance.fade = fade_between(prop.fade_start, prop.fade_end);
        if (auto light = (prop.flags & no_vertex_light) == 0 ? baked_light(index) : std::nullopt) {
            placement->light = request.lights.size();
            request.lights.push_back(std::move(*light));
        }
    }

    [[nodiscard]] Vec3 lighting_origin_of(const Entity& prop) const {
        const auto name = prop.get("lightingorigin");
        const auto is_named = [&](const Entity& other) { return equals_ignoring_case(other.get("targetname"), name); };
        const auto named = name.empty() ? context_.entities.end() : std::ranges::find_if(context_.entities, is_named);
        return to_vector((named == context_.entities.end() ? prop : *named).get("origin"));
    }

    void add_entity(const Entity& entity, std::size_t node_index, const NamedLooks& looks) {
        auto* placement = add(entity.get("model"), to_int(entity.get("skin")));
        if (placement == nullptr) return;
        placement->node_index = node_index;
        placement->prop = {
            .entity = &entity, .solid = to_int(entity.get("solid")), .lit_from = lighting_origin_of(entity)};
        placement->instance.fade =
            fade_between(to_float(entity.get("fademindist"), -1), to_float(entity.get("fademaxdist")));
        const auto& [clips, skins] = placement->looks = looks.of(entity);
        requests_[placement->request].clips.insert(clips.begin(), clips.end());
        requests_[placement->request].skins.insert(skins.begin(), skins.end());
    }

    void dress_entity(Placement& placement, const Entity& entity, scene::Node& node, const ImportedModel& facts) {
        auto& instance = placement.instance;
        node.scale = usable_scale(to_float(entity.get("modelscale"), 1));
        instance.body = body_of(entity, scene_.models[instance.model], facts);
        for (const auto skin : placement.looks.skins) {
            if (scene_.models[instance.model].skins.contains(skin)) instance.later_skins.insert(skin);
        }
        for (const auto& name : placement.looks.clips) {
            const auto clip = facts.clips.find(name);
            if (clip == facts.clips.end()) continue;
            instance.clips.insert(clip->second);
            placement.prop.clips.insert(*clip);
            if (equals_ignoring_case(name, trim(entity.get("defaultanim")))) instance.starting_clip = clip->second;
        }
        result_.entities.push_back({node.id, valid_utf8(entity.class_name()), valid_utf8(entity.get("targetname")),
                                    valid_utf8(requests_[placement.request].path), instance.skin, facts.kilograms,
                                    facts.surface, to_int(entity.get("spawnflags"))});
    }

    void place(Placement& placement, ImportedModel& facts) {
        if (!facts.id) {
            ++counts_[context_.files.layer_with(requests_[placement.request].path) ? "failed" : "missing"];
            return;
        }
        auto& instance = placement.instance;
        instance.model = *facts.id;
        // The game shows the first skin in place of one that the model lacks.
        if (!scene_.models[instance.model].skins.contains(instance.skin)) instance.skin = 0;
        if (placement.light) instance.vertex_light = std::move(facts.lights[*placement.light]);
        auto& node = placement.node_index ? scene_.nodes[*placement.node_index]
                                          : scene_.nodes.emplace_back(std::move(placement.node));
        if (placement.node_index) dress_entity(placement, *context_.nodes[*placement.node_index].entity, node, facts);

        ++counts_[instance.is_static ? "static" : "entity"];
        if (!instance.vertex_light.empty()) ++counts_["vertexLit"];
        if (!instance.clips.empty()) ++counts_["animated"];
        if (node.tint != scene::no_tint) {
            ++counts_["tintedProps"];
            tinted_variants_.emplace(instance.model, instance.skin, scene::tint_suffix(node.tint));
        }
        placement.prop.node = placement.node_index.value_or(scene_.nodes.size() - 1);
        placement.prop.model = instance.model;
        result_.placed.push_back(placement.prop);
        node.instance = std::move(instance);
    }

    const MapContext& context_;
    const archive::FileSource* pakfile_;
    scene::Scene& scene_ = context_.scene;
    Progress& progress_ = context_.progress;
    MapProps result_;
    Counts& counts_ = result_.counts;
    std::vector<ModelRequest> requests_;
    std::map<std::string, std::size_t> request_numbers_;
    std::vector<Placement> placements_;
    std::set<std::tuple<scene::ModelId, std::size_t, std::string>> tinted_variants_;
};

}  // namespace

MapProps import_props(const MapContext& context, const archive::FileSource* pakfile) {
    return PropImporter{context, pakfile}.run();
}

}  // namespace dh::source
