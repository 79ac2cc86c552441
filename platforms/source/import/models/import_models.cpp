#include "platforms/source/import/models/import_models.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/parallel.hpp"
#include "core/scene/names.hpp"
#include "core/store/safe_name.hpp"
#include "platforms/source/formats/bsp_tree.hpp"
#include "platforms/source/formats/studio/vhv.hpp"
#include "platforms/source/import/models/model_decoder.hpp"
#include "platforms/source/import/space.hpp"

namespace dh::source {

namespace {

/// A model that is not yet in a scene.
struct ModelRecipe {
    scene::Model model;
    /// Until it is, the model's skins count in this list.
    std::vector<MaterialRequest> materials;
};

scene::ModelData load(const ModelFiles& files, const std::vector<ClipSource>& clips,
                      const std::vector<scene::ClipId>& ids, Warnings& warnings, const std::stop_token& stop) {
    const ModelDecoder decoder{files, read_mdl(files.own.mdl, stop), stop};
    auto data = decoder.decode(warnings);
    std::vector<ClipSource> wanted(ids.size());
    std::ranges::transform(ids, wanted.begin(), [&](scene::ClipId id) { return clips.at(id); });
    decoder.decode_clips(wanted, warnings,
                         [&](std::size_t index, scene::Clip clip) { data.clips.emplace(ids[index], std::move(clip)); });
    return data;
}

/// Like the game, it takes an activity where no sequence is so named.
std::optional<std::size_t> find_clip(std::span<const ClipSource> clips, std::string_view name) {
    for (const auto by : {&ClipSource::name, &ClipSource::activity}) {
        const auto clip =
            std::ranges::find_if(clips, [&](const ClipSource& one) { return equals_ignoring_case(one.*by, name); });
        if (clip != clips.end()) return clip - clips.begin();
    }
    return std::nullopt;
}

ModelShapes shapes_of(const studio::Header& header, const scene::ModelData& data) {
    const auto box_of = [](const std::array<Vec3, 2>& corners) {
        return std::ranges::all_of(corners, studio::is_in_reach) ? scene_box({corners[0], corners[1]})
                                                                 : Box{Vec3{0}, Vec3{0}};
    };
    ModelShapes shapes{.hull = box_of(header.hull_bounds),
                       .view = box_of(header.view_bounds),
                       .stops_players = (header.contents & (bsp::contents::blocking | bsp::contents::player_clip |
                                                            bsp::contents::monster)) != 0};
    if (shapes.view.size() == Vec3{0}) shapes.view = shapes.hull;
    if (data.solids.empty()) return shapes;
    shapes.posed_solids = shapes.first_solid = scene::share(data.solids[0].hulls);
    if (data.solids.size() == 1) return shapes;

    std::vector<Transform> frames;
    frames.reserve(data.bones.size());
    for (const auto& bone : data.bones) frames.push_back(bone.parent ? frames[*bone.parent] * bone.rest : bone.rest);
    std::vector<geometry::Hull> posed;
    for (const auto& solid : data.solids) {
        if (!solid.bone) continue;
        const auto& frame = frames[*solid.bone];
        for (const auto& hull : solid.hulls) posed.push_back(transformed(hull, frame));
    }
    shapes.posed_solids = scene::share(std::move(posed));
    return shapes;
}

/// Reads one model, and says in `facts` what it found.
class ModelReader {
public:
    ModelReader(const ModelRequest& request, const archive::FoundFile& found, const archive::FileStack& stack,
                ImportedModel& facts, Progress& progress)
        : request_(request), found_(found), stack_(stack), facts_(facts), progress_(progress) {}

    ModelRecipe read() && {
        auto mdl = read_mdl(found_.file, progress_.stop());
        auto files = std::make_shared<ModelFiles>(find_companions(stack_, request_.path, found_, mdl));
        const ModelDecoder decoder{*files, std::move(mdl), progress_.stop()};
        const auto& layer = stack_.layers()[found_.layer];
        model_.owner = layer.owner;
        model_.path = store::safe_path(layer.asset_prefix + std::string{without_suffix(request_.path, ".mdl")});
        model_.key = decoder.key();
        model_.place = Hasher{}.add(layer.location).add(request_.path).finish();

        describe(decoder, files->physics.has_value());
        add_skins(decoder.mdl());
        add_lights(decoder);
        model_.load = [clips = add_clips(decoder, *files), files](const std::set<scene::ClipId>& ids,
                                                                  Warnings& warnings, const std::stop_token& stop) {
            return load(*files, clips, {ids.begin(), ids.end()}, warnings, stop);
        };
        return {std::move(model_), std::move(materials_)};
    }

private:
    void describe(const ModelDecoder& decoder, bool has_physics) {
        const auto& mdl = decoder.mdl();
        const auto data = decoder.decode(progress_.warnings());
        for (const auto& mesh : data.parts) {
            auto& part = model_.parts.emplace_back(scene::Model::Part{mesh.name});
            facts_.morphs += mesh.morph_names.size();
            for (const auto& primitive : mesh.primitives) {
                part.slots.push_back(primitive.material);
                facts_.vertices += primitive.positions.size();
                facts_.triangles += primitive.indices.size() / 3;
            }
        }
        model_.body_groups = decoder.parts().body_groups();
        scene::UniqueNames names;
        for (const auto texture : mdl.skins[0])
            model_.slots.push_back(names.add(lower(last_name(mdl.textures[texture]))));
        for (const auto& part : mdl.body_parts) facts_.body_bases.push_back(part.base);
        facts_.bones = data.bones.size();
        facts_.shapes = shapes_of(mdl.header, data);
        if (has_physics) facts_.physics = data.solids.empty() ? Physics::unreadable : Physics::pieces;
        for (const auto& solid : data.solids) facts_.kilograms += solid.kilograms;
        facts_.surface = valid_utf8(lower(mdl.surface));
        // They only name a door's sounds, and the game does without them too.
        Warnings unheard;
        unheard.attempt("", mdl.name, [&] {
            const auto text = chars_of(mdl.reader().at(mdl.header.key_values).take(mdl.header.key_values_size));
            facts_.key_values = parse_key_values(text.substr(0, text.find('\0')), mdl.name, unheard);
        });
    }

    /// The first of the model's folders that holds it wins.
    [[nodiscard]] MaterialLookup look_up(const studio::Mdl& mdl, const std::string& texture) const {
        std::vector<std::string> names;
        for (const auto& folder : mdl.texture_folders) {
            if (auto name = material_name(fmt::format("{}/{}", folder, texture))) names.push_back(std::move(*name));
        }
        if (auto name = mdl.texture_folders.empty() ? material_name(texture) : std::nullopt)
            names.push_back(std::move(*name));
        if (names.empty()) {
            progress_.warnings().add("badPath", texture, "The material \"{}\" has no name inside the game's files.",
                                     texture);
            return {"unnamed"};
        }
        const auto first_layer = stack_.first_of_owner(found_.layer);
        const auto held = std::ranges::find_if(
            names, [&](const std::string& name) { return stack_.holds(vmt_path(name), first_layer); });
        return find_material(stack_, held == names.end() ? names.front() : *held, progress_.warnings(), first_layer);
    }

    void add_skins(const studio::Mdl& mdl) {
        std::map<std::size_t, std::size_t> requests_by_texture;
        for (std::size_t skin = 0; skin < mdl.skins.size(); ++skin) {
            if (skin != 0 && !request_.is_whole && !request_.skins.contains(skin)) continue;
            auto& materials = model_.skins[skin];
            for (const auto& part : model_.parts) {
                for (const auto slot : part.slots) {
                    const auto texture = mdl.skins[skin][slot];
                    const auto [entry, is_new] = requests_by_texture.try_emplace(texture, materials_.size());
                    if (is_new)
                        materials_.push_back({.lookup = look_up(mdl, mdl.textures[texture]), .asker = model_.owner});
                    materials[slot] = entry->second;
                }
            }
        }
    }

    void add_lights(const ModelDecoder& decoder) {
        for (const auto& file : request_.lights) {
            auto& light = facts_.lights.emplace_back();
            const auto read = [&] {
                light = decoder.parts().arrange(studio::read_vertex_light(
                    decoder.mdl(), read_whole(file, progress_.stop()), "A prop's baked light"));
            };
            progress_.warnings().attempt("badVertexLight", request_.path, read);
        }
    }

    /// Included models are opened only when the model's own clips will not do.
    std::vector<ClipSource> clips_on_offer(const studio::Mdl& mdl, const std::set<std::string>& names,
                                           ModelFiles& files) {
        auto own = list_clips(mdl, {});
        if (!request_.is_whole &&
            std::ranges::all_of(names, [&](const std::string& name) { return find_clip(own, name).has_value(); }))
            return own;
        const auto includes =
            read_includes(stack_, request_.path, found_.layer, mdl, progress_.warnings(), progress_.stop());
        std::vector<const studio::Mdl*> models;
        Hasher key;
        for (const auto& [its_files, included] : includes) {
            models.push_back(&included);
            files.included.push_back(its_files);
            key.add(chars_of(included.bytes)).add(its_files.blocks ? its_files.blocks->hash(progress_.stop()) : "");
        }
        model_.included_key = key.finish();
        return list_clips(mdl, models);
    }

    /// Its own and those that are asked for, as far as they can be read.
    std::vector<ClipSource> add_clips(const ModelDecoder& decoder, ModelFiles& files) {
        auto names = request_.clips;
        if (only_stands(decoder.mdl())) names.erase(lower(decoder.mdl().sequences[0].name));
        auto offered = clips_on_offer(decoder.mdl(), names, files);
        std::set<std::string> picked;
        for (const auto& name : names) {
            if (const auto clip = find_clip(offered, name)) {
                picked.insert(offered[*clip].name);
            } else {
                progress_.warnings().add("missingClip", request_.path, "The model {} has no animation {}.",
                                         request_.path, name);
            }
        }
        const auto is_used = [&](const ClipSource& clip) { return request_.is_whole || picked.contains(clip.name); };
        std::erase_if(offered, [&](const ClipSource& clip) { return clip.included && !is_used(clip); });

        std::vector<ClipSource> clips;
        decoder.decode_clips(offered, progress_.warnings(), [&](std::size_t index, const scene::Clip& clip) {
            if (is_used(offered[index])) model_.used_clips.insert(clips.size());
            model_.clips.push_back({offered[index].name, offered[index].included.has_value(),
                                    static_cast<float>(clip.frames - 1) / clip.frames_per_second, clip.loops});
            clips.push_back(offered[index]);
        });
        for (const auto& name : names) {
            if (const auto clip = find_clip(clips, name); clip && model_.used_clips.contains(*clip))
                facts_.clips[name] = *clip;
        }
        return clips;
    }

    const ModelRequest& request_;
    const archive::FoundFile& found_;
    const archive::FileStack& stack_;
    ImportedModel& facts_;
    Progress& progress_;
    scene::Model model_;
    std::vector<MaterialRequest> materials_;
};

std::optional<ModelRecipe> read_model(const ModelRequest& request, const archive::FileStack& files,
                                      ImportedModel& facts, Progress& progress) {
    std::optional<ModelRecipe> recipe;
    const bool is_there = files.holds(request.path, request.first_layer);
    progress.warnings().attempt(is_there ? "modelUnreadable" : "missingModel", request.path, [&] {
        try {
            const auto found = files.find(request.path, request.first_layer);
            if (!found)
                throw Error{Code::file_missing, "The model {} is in none of the places searched.", request.path};
            recipe = ModelReader{request, *found, files, facts, progress}.read();
        } catch (const Error& error) {
            facts = {.failure = error};
            throw;
        }
    });
    return recipe;
}

}  // namespace

std::vector<ImportedModel> import_models(std::span<const ModelRequest> requests, const archive::FileStack& files,
                                         MaterialLibrary& materials, scene::Scene& scene, Progress& progress) {
    std::vector<ImportedModel> imported(requests.size());
    std::vector<std::optional<ModelRecipe>> recipes(requests.size());
    progress.expect_items(requests.size());
    parallel_for(requests.size(), [&](std::size_t index) {
        recipes[index] = read_model(requests[index], files, imported[index], progress);
        progress.item_done(requests[index].path);
    });

    std::vector<MaterialRequest> wanted;
    for (auto& recipe : recipes) {
        if (recipe) wanted.append_range(std::views::as_rvalue(recipe->materials));
    }
    const auto added = materials.add(wanted);

    std::size_t first = 0;
    std::map<std::string, scene::UniqueNames> paths_by_owner;
    for (std::size_t index = 0; index < requests.size(); ++index) {
        auto& recipe = recipes[index];
        if (!recipe) continue;
        auto& model = recipe->model;
        for (auto& [skin, slots] : model.skins) {
            for (auto& [slot, material] : slots) material = added[first + material].id.value_or(0);
        }
        first += recipe->materials.size();
        model.path = paths_by_owner[model.owner].add(model.path);
        imported[index].id = scene.models.size();
        scene.models.push_back(std::move(model));
    }
    return imported;
}

}  // namespace dh::source
