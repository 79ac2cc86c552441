#include "platforms/source/import/map_props.hpp"

#include <algorithm>

#include "core/archive/content_path.hpp"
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
    std::set<std::string> clips;
    /// Among its request's.
    std::optional<std::size_t> light;
};

float usable_scale(float scale) {
    return scale > 1e-6F && scale < 1e6F ? scale : 1;
}

bool is_finite(Vec3 vector) {
    return std::isfinite(glm::dot(vector, vector));
}

std::vector<std::size_t> body_of(const Entity& entity, const scene::Model& model, const ImportedModel& facts) {
    const std::size_t body = std::max(0, to_int(entity.get("setbodygroup"), to_int(entity.get("body"))));
    std::vector<std::size_t> choices;
    for (const auto& group : model.body_groups) {
        const bool is_hardware = choices.size() == door_hardware_group && entity.class_name() == "prop_door_rotating";
        const std::size_t hardware = std::max(0, to_int(entity.get("hardware")));
        choices.push_back(is_hardware && hardware < group.choices.size()
                              ? hardware
                              : body / facts.body_bases[choices.size()] % group.choices.size());
    }
    return std::ranges::count(choices, 0) == std::ssize(choices) ? std::vector<std::size_t>{} : choices;
}

class PropImporter {
public:
    PropImporter(const PropSources& sources, scene::Scene& scene, Progress& progress)
        : sources_(sources), scene_(scene), progress_(progress) {
        for (const auto* key :
             {"static", "entity", "missing", "failed", "leftOut", "tintedProps", "vertexLit", "animated"})
            counts_[key] = 0;
    }

    MapProps run(MaterialLibrary& materials) && {
        bsp::StaticProps statics;
        progress_.warnings().attempt("lumpUnreadable", "sprp", [&] { statics = bsp::read_static_props(sources_.map); });
        for (std::size_t index = 0; index < statics.props.size(); ++index)
            add_static(statics.props[index], statics.models[statics.props[index].model], index);
        const NamedClips clips{sources_.entities};
        for (std::size_t index = 0; index < sources_.nodes.size(); ++index) {
            if (const auto* entity = sources_.nodes[index].entity; entity != nullptr && is_prop(*entity))
                add_entity(*entity, index, clips);
        }

        auto models = import_models(requests_, sources_.files, materials, scene_, progress_);
        progress_.expect_items(placements_.size());
        for (auto& placement : placements_) {
            place(placement, models[placement.request]);
            progress_.item_done(requests_[placement.request].path);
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
            for (const bool is_hdr : {sources_.is_hdr, !sources_.is_hdr}) {
                if (!file && sources_.pakfile != nullptr)
                    file = sources_.pakfile->find(fmt::format("sp_{}{}.vhv", is_hdr ? "hdr_" : "", index));
            }
        });
        return file;
    }

    void add_static(const bsp::StaticProp& prop, const std::string& model, std::size_t index) {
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
            .id = fmt::format("s{}", index),
            .name = valid_utf8(fmt::format("{}_{}", without_suffix(last_name(request.path), ".mdl"), index)),
            .position = scene_position(prop.origin),
            .rotation = scene_rotation(prop.angles),
            .scale = usable_scale(prop.scale),
            .tint = prop.color,
            .entity = {{"classname", "prop_static"}, {"model", valid_utf8(request.path)}}};
        placement->instance.is_static = true;
        if ((prop.flags & (fades | fades_by_screen_size)) == fades)
            placement->instance.fade = fade_between(prop.fade_start, prop.fade_end);
        if (auto light = (prop.flags & no_vertex_light) == 0 ? baked_light(index) : std::nullopt) {
            placement->light = request.lights.size();
            request.lights.push_back(std::move(*light));
        }
    }

    void add_entity(const Entity& entity, std::size_t node_index, const NamedClips& clips) {
        auto* placement = add(entity.get("model"), to_int(entity.get("skin")));
        if (placement == nullptr) return;
        placement->node_index = node_index;
        placement->instance.fade =
            fade_between(to_float(entity.get("fademindist"), -1), to_float(entity.get("fademaxdist")));
        placement->clips = clips.of(entity);
        requests_[placement->request].clips.insert(placement->clips.begin(), placement->clips.end());
    }

    void dress_entity(Placement& placement, const Entity& entity, scene::Node& node, const ImportedModel& facts) {
        auto& instance = placement.instance;
        node.scale = usable_scale(to_float(entity.get("modelscale"), 1));
        instance.body = body_of(entity, scene_.models[instance.model], facts);
        for (const auto& name : placement.clips) {
            const auto clip = facts.clips.find(name);
            if (clip == facts.clips.end()) continue;
            instance.clips.insert(clip->second);
            if (equals_ignoring_case(name, trim(entity.get("defaultanim")))) instance.starting_clip = clip->second;
        }
        result_.entities.push_back({node.id, valid_utf8(entity.class_name()), valid_utf8(entity.get("targetname")),
                                    valid_utf8(requests_[placement.request].path), instance.skin, facts.kilograms,
                                    facts.surface, to_int(entity.get("spawnflags"))});
    }

    void place(Placement& placement, ImportedModel& facts) {
        if (!facts.id) {
            ++counts_[sources_.files.layer_with(requests_[placement.request].path) ? "failed" : "missing"];
            return;
        }
        auto& instance = placement.instance;
        instance.model = *facts.id;
        // The game shows the first skin in place of one that the model lacks.
        if (!scene_.models[instance.model].skins.contains(instance.skin)) instance.skin = 0;
        if (placement.light) instance.vertex_light = std::move(facts.lights[*placement.light]);
        auto& node = placement.node_index ? scene_.nodes[*placement.node_index]
                                          : scene_.nodes.emplace_back(std::move(placement.node));
        if (placement.node_index) dress_entity(placement, *sources_.nodes[*placement.node_index].entity, node, facts);

        ++counts_[instance.is_static ? "static" : "entity"];
        if (!instance.vertex_light.empty()) ++counts_["vertexLit"];
        if (!instance.clips.empty()) ++counts_["animated"];
        if (node.tint != scene::no_tint) {
            ++counts_["tintedProps"];
            tinted_variants_.emplace(instance.model, instance.skin, scene::tint_suffix(node.tint));
        }
        node.instance = std::move(instance);
    }

    const PropSources& sources_;
    scene::Scene& scene_;
    Progress& progress_;
    MapProps result_;
    std::map<std::string, std::uint64_t>& counts_ = result_.counts;
    std::vector<ModelRequest> requests_;
    std::map<std::string, std::size_t> request_numbers_;
    std::vector<Placement> placements_;
    std::set<std::tuple<scene::ModelId, std::size_t, std::string>> tinted_variants_;
};

}  // namespace

MapProps import_props(const PropSources& sources, MaterialLibrary& materials, scene::Scene& scene, Progress& progress) {
    return PropImporter{sources, scene, progress}.run(materials);
}

}  // namespace dh::source
