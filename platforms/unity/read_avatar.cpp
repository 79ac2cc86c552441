#include "platforms/unity/read_avatar.hpp"

#include <numeric>
#include <set>

#include "core/avatar/edit.hpp"
#include "core/avatar/humanoid.hpp"
#include "platforms/unity/components.hpp"

namespace dh::unity {

namespace {

bool mentions(const archive::Blob& file, std::string_view text) {
    return chars_of(file.read_all()).contains(text);
}

class PackageReader {
public:
    PackageReader(const archive::Blob& file, const avatar::ReadModel& read_model, Progress& progress)
        : name_(last_name(file.name())),
          package_(open_package(file, progress.stop())),
          read_model_(read_model),
          warnings_(progress.warnings()) {}

    avatar::Avatar read(const std::optional<std::string>& pick) && {
        const auto& chosen = choose(pick);
        const auto objects = objects_of(chosen, package_, [&](const Asset& asset) -> const avatar::Avatar& {
            if (!models_.contains(asset.path)) models_[asset.path] = load(asset);
            return models_[asset.path];
        });
        if (models_.empty()) throw Error{Code::avatar_not_found, "{} uses no FBX that is in {}.", chosen.path, name_};
        auto avatar = join_models();
        apply_objects(avatar, objects, package_, warnings_);
        // A prefab that was unpacked has a renderer for each mesh that it keeps.
        std::set<std::string> drawn;
        for (const auto& [id, object] : objects) {
            if (object.kind.ends_with("MeshRenderer")) drawn.insert(object.node);
        }
        const auto is_dropped = [&](const avatar::Mesh& mesh) { return !drawn.contains(avatar.nodes[mesh.node].name); };
        if (!std::ranges::all_of(avatar.meshes, is_dropped)) std::erase_if(avatar.meshes, is_dropped);
        avatar.name = to_text(to_path(chosen.path).stem());
        return avatar;
    }

private:
    /// Lower is likelier: VRChat's avatars, prefabs of a humanoid model, such models, and then any.
    [[nodiscard]] std::optional<int> rank_of(const Asset& asset, std::span<const std::string> humanoids) const {
        if (asset.has_ending(".fbx")) return mentions(asset.meta, "humanName: Hips") ? 3 : 4;
        if (!asset.has_ending(".prefab") && !asset.has_ending(".unity")) return std::nullopt;
        if (mentions(asset.content, "ViewPosition:")) return asset.has_ending(".prefab") ? 0 : 1;
        if (std::ranges::any_of(humanoids, [&](const auto& guid) { return mentions(asset.content, guid); })) return 2;
        return 5;
    }

    [[nodiscard]] const Asset& choose(const std::optional<std::string>& pick) const {
        std::vector<std::string> humanoids;
        for (const auto& [guid, asset] : package_) {
            if (asset.has_ending(".fbx") && mentions(asset.meta, "humanName: Hips")) humanoids.push_back(guid);
        }
        std::map<std::tuple<int, bool, std::size_t, std::string>, const Asset*> ranked;
        for (const auto& [guid, asset] : package_) {
            const auto rank = rank_of(asset, humanoids);
            const auto path = lower(asset.path);
            // The copy for phones is the coarser.
            if (rank && path.contains(lower(pick.value_or(""))))
                ranked[{*rank, path.contains("quest"), path.size(), path}] = &asset;
        }
        if (ranked.empty())
            throw Error{Code::avatar_not_found, "{} has no prefab or FBX{}.", name_, pick ? " named " + *pick : ""};
        std::vector<std::string> others;
        for (const auto& [key, asset] : ranked) {
            if (std::get<0>(key) == std::get<0>(ranked.begin()->first) && others.size() < 10)
                others.emplace_back(last_name(asset->path));
        }
        if (others.size() > 1)
            warnings_.add("severalAvatars", name_, "{} has {}. The first was taken; --pick names another.", name_,
                          join(others, ", "));
        return *ranked.begin()->second;
    }

    [[nodiscard]] const Asset* find_named(std::string_view name) const {
        for (const auto& [guid, asset] : package_) {
            if (equals_ignoring_case(last_name(asset.path), name)) return &asset;
        }
        return nullptr;
    }

    /// With its importer's rig and materials.
    [[nodiscard]] avatar::Avatar load(const Asset& asset) const {
        auto model = read_model_(asset.content, [&](std::string_view name) {
            const auto* found = find_named(name);
            return found == nullptr ? std::nullopt : std::optional{found->content};
        });
        const auto importer = importer_of(asset);
        for (const auto& bone : member(member(importer, "humanDescription"), "human")) {
            const auto standard = avatar::standard_bone(text_in(member(bone, "humanName")));
            const auto node = model.find(text_in(member(bone, "boneName")));
            if (standard && node) model.rig[*standard] = *node;
        }
        for (auto& material : model.materials) {
            const auto* own = find_named(material.name + ".mat");
            for (const auto& entry : member(importer, "externalObjects")) {
                if (member(member(entry, "first"), "name") == material.name)
                    own = asset_of(package_, member(entry, "second"));
            }
            if (own != nullptr)
                warnings_.attempt("badMaterial", own->path, [&] { material = read_material(*own, package_); });
        }
        return model;
    }

    /// The body, with each outfit's bones hung on its own.
    [[nodiscard]] avatar::Avatar join_models() {
        const auto body = std::ranges::max_element(models_, {}, [](const auto& entry) {
            return std::pair{entry.second.rig.size(), entry.second.nodes.size()};
        });
        auto avatar = std::move(models_.extract(body).mapped());
        const auto nodes_from = [&](avatar::NodeId first) {
            std::vector<avatar::NodeId> nodes(avatar.nodes.size() - first);
            std::ranges::iota(nodes, first);
            return nodes;
        };
        const auto own = nodes_from(0);
        for (auto& [path, outfit] : models_) {
            const auto shared = std::ranges::count_if(
                outfit.nodes, [&](const avatar::Node& node) { return avatar.find(node.name).has_value(); });
            // Any two models share their root's name, and most an armature's.
            if (shared < 3) {
                warnings_.add("unplacedModel", path, "{} shares no bones with the body, and is left out.", path);
                continue;
            }
            avatar::link_armature(avatar, nodes_from(avatar::add_piece(avatar, std::move(outfit), std::nullopt)), own);
        }
        return avatar;
    }

    std::string name_;
    Package package_;
    const avatar::ReadModel& read_model_;
    Warnings& warnings_;
    std::map<std::string, avatar::Avatar> models_;
};

}  // namespace

avatar::Avatar read_avatar(const archive::Blob& file, const std::optional<std::string>& pick,
                           const avatar::ReadModel& read_model, Progress& progress) {
    avatar::Avatar avatar;
    avatar::within_file(file.name(), [&] { avatar = PackageReader{file, read_model, progress}.read(pick); });
    return avatar;
}

}  // namespace dh::unity
