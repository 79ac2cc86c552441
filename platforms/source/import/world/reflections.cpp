#include "platforms/source/import/world/reflections.hpp"

#include <algorithm>
#include <bit>

#include "platforms/source/formats/vtf_light.hpp"
#include "platforms/source/import/stage_versions.hpp"

namespace dh::source {

namespace {

constexpr std::size_t max_cubemaps = 1024;
constexpr std::size_t least_probe_side = 16;
constexpr std::size_t max_probe_side = 128;

std::string name_of_probe(std::size_t cubemap) {
    return fmt::format("cubemap{}", cubemap);
}

std::string place_of(const bsp::Cubemap& cubemap) {
    return fmt::format("{}_{}_{}", cubemap.origin.x, cubemap.origin.y, cubemap.origin.z);
}

Buffer cook_probe(const vtf::File& file, std::size_t side, image::CubeFilter& filter, const std::stop_token& stop) {
    const auto opened = file.opened(stop);
    image::Cube cube;
    for (std::size_t face = 0; face < cube.size(); ++face)
        cube[face] = vtf::read_light(opened, face, side, vtf::Encoding::gamma, stop);
    return image::encode_hdr(
        filter.prefiltered([&](Vec3 direction) { return image::light_towards(cube, source_direction(direction)); }));
}

/// Each place in the scene that names a probe, by that name.
std::map<std::string, std::vector<std::string*>> bindings_in(scene::Scene& scene) {
    std::map<std::string, std::vector<std::string*>> bindings;
    for (auto& mesh : scene.meshes) {
        for (auto& primitive : mesh.primitives)
            bindings[primitive.reflection_probe].push_back(&primitive.reflection_probe);
    }
    for (auto& node : scene.nodes) {
        if (node.instance) bindings[node.instance->reflection_probe].push_back(&node.instance->reflection_probe);
    }
    return bindings;
}

void count_bindings(const scene::Scene& scene, Counts& counts) {
    std::set<std::string_view> of_faces;
    for (const auto& mesh : scene.meshes) {
        std::set<scene::MaterialId> materials;
        for (const auto& primitive : mesh.primitives) {
            materials.insert(primitive.material);
            of_faces.insert(primitive.reflection_probe);
        }
        counts["primitivesBeforeSplit"] += materials.size();
        counts["primitives"] += mesh.primitives.size();
    }
    for (const auto& node : scene.nodes) {
        counts["propsBound"] += node.instance && !node.instance->reflection_probe.empty() ? 1 : 0;
        counts["probesOfPropsAlone"] += node.reflection_probe && !of_faces.contains(node.name) ? 1 : 0;
    }
}

}  // namespace

Cubemaps::Cubemaps(const bsp::File& map, const bsp::Surfaces& surfaces)
    : cubemaps_(map.records<bsp::Cubemap>(bsp::Lump::cubemaps)) {
    if (cubemaps_.size() > max_cubemaps)
        throw Error{Code::limit_exceeded, "The map has {} cubemaps; the limit is {}.", cubemaps_.size(), max_cubemaps};
    std::map<std::string, std::size_t, std::less<>> by_place;
    for (std::size_t index = 0; index < cubemaps_.size(); ++index)
        by_place.try_emplace(place_of(cubemaps_[index]), index);
    // A patched material is `maps/<map>/<material>_<x>_<y>_<z>`, with water's depth after that.
    for (std::size_t entry = 0; entry < surfaces.material_names.size(); ++entry) {
        const auto name = lower(surfaces.material_names[entry]);
        const auto folders = split(name, "/\\");
        const auto words = split(std::string_view{name}.substr(0, name.rfind("_depth_")), "_");
        if (folders.size() < 3 || folders[0] != "maps" || words.size() < 4) continue;
        const auto found = by_place.find(fmt::format("{}_{}_{}", words.end()[-3], words.end()[-2], words.back()));
        if (found == by_place.end()) continue;
        by_tex_data_[entry] = found->second;
        folder_ = folders[1];
    }
}

std::string Cubemaps::probe_name(std::size_t tex_data) const {
    const auto found = by_tex_data_.find(tex_data);
    return found == by_tex_data_.end() ? "" : name_of_probe(found->second);
}

void Cubemaps::bind_props(const MapContext& context, const MapProps& props) const {
    auto& scene = context.scene;
    for (const auto& prop : props.placed) {
        auto& instance = scene.nodes[prop.node].instance;
        const auto reflects = [&](const auto& slot) { return scene.materials[slot.second].reflection.has_value(); };
        if (cubemaps_.empty() || !instance ||
            std::ranges::none_of(scene.models[instance->model].skins.at(instance->skin), reflects))
            continue;
        const auto nearest = std::ranges::min_element(cubemaps_, {}, [&](const bsp::Cubemap& cubemap) {
            return glm::distance(Vec3{cubemap.origin}, prop.lit_from);
        });
        instance->reflection_probe = name_of_probe(nearest - cubemaps_.begin());
    }
}

std::optional<std::pair<vtf::File, Hash>> Cubemaps::find_image(const MapContext& context,
                                                               const bsp::Cubemap& cubemap) const {
    std::optional<std::pair<vtf::File, Hash>> image;
    for (const bool is_hdr : {context.surfaces.is_hdr, !context.surfaces.is_hdr}) {
        const auto path = fmt::format("materials/maps/{}/c{}{}.vtf", folder_.empty() ? context.name : folder_,
                                      place_of(cubemap), is_hdr ? ".hdr" : "");
        context.progress.warnings().attempt("textureDecode", path, [&] {
            const auto found = image ? std::nullopt : context.files.find(path);
            if (!found) return;
            const vtf::File file{found->file, context.progress.stop()};
            if (file.face_count() >= 6) image.emplace(file, found->file.hash(context.progress.stop()));
        });
    }
    return image;
}

std::string Cubemaps::import(const MapContext& context, const MapProps& props, Counts& counts) const {
    bind_props(context, props);
    auto bindings = bindings_in(context.scene);
    std::map<std::size_t, std::pair<vtf::File, Hash>> images;
    std::size_t side = least_probe_side;
    context.progress.expect_items(cubemaps_.size());
    for (std::size_t index = 0; index < cubemaps_.size(); ++index) {
        context.progress.item_done(name_of_probe(index));
        const auto& users = bindings[name_of_probe(index)];
        auto image = users.empty() ? std::nullopt : find_image(context, cubemaps_[index]);
        ++counts[image ? "probes" : users.empty() ? "unused" : "withoutImage"];
        if (image) {
            side = std::clamp(std::bit_ceil(image->first.size().width), side, max_probe_side);
            images.emplace(index, std::move(*image));
        } else {
            for (auto* name : users) name->clear();
        }
    }
    const auto filter = std::make_shared<image::CubeFilter>(side);
    for (const auto& [index, image] : images) {
        auto& node = context.add_node(name_of_probe(index));
        node.position = scene_position(Vec3{cubemaps_[index].origin});
        const auto key = Hasher{}.add("probe").add(stage_version::reflections).add(side).add(image.second).finish();
        node.reflection_probe = {
            side, {.key = key, .produce = [file = image.first, side, filter](const std::stop_token& stop) {
                       return cook_probe(file, side, *filter, stop);
                   }}};
    }
    count_bindings(context.scene, counts);
    return fmt::format("{}, {} unused, {} without an image", counted(counts["probes"], "probe"), counts["unused"],
                       counts["withoutImage"]);
}

}  // namespace dh::source
