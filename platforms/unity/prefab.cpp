#include "platforms/unity/prefab.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace dh::unity {

namespace {

constexpr int deepest_prefab = 16;
constexpr int most_nested_prefabs = 4096;
constexpr std::size_t most_prefab_objects = 1 << 20;
constexpr std::array<std::pair<std::string_view, std::int64_t>, 4> model_classes{
    {{"GameObject", 1}, {"Transform", 4}, {"MeshRenderer", 23}, {"SkinnedMeshRenderer", 137}}};

/// Unity numbers a model's objects by a hash of their paths. Before 2019 it listed them in the `.meta`.
Objects objects_of_model(const Asset& asset, const avatar::Avatar& model) {
    Objects objects;
    for (avatar::NodeId node = 0; node < model.nodes.size(); ++node) {
        const auto path = model.path_of(node) + '/';
        // The model's root is called "root", and so is its only child if it has just one.
        const auto first = path.find('/');
        for (const auto cut : {first, std::min(path.find('/', first + 1), path.size() - 1)}) {
            for (const auto& [kind, number] : model_classes) {
                const auto key =
                    fmt::format("Type:{}->//RootNode/root{}0", kind,
                                number == 1 ? path.substr(cut, path.size() - cut - 1) : path.substr(cut).append(kind));
                objects.try_emplace(static_cast<std::int64_t>(XXH64(key.data(), key.size(), 0)),
                                    Object{std::string{kind}, model.nodes[node].name});
            }
        }
    }
    const auto importer = importer_of(asset);
    const auto add_listed = [&](std::int64_t id, const Json& name) {
        for (const auto& [kind, number] : model_classes) {
            if (id / 100000 == number) objects[id] = {std::string{kind}, text_in(name)};
        }
    };
    for (const auto& entry : member(importer, "fileIDToRecycleName").items())
        add_listed(id_of(entry.key()), entry.value());
    for (const auto& entry : member(importer, "internalIDToNameTable")) {
        for (const auto& id : member(entry, "first")) add_listed(id_of(id), member(entry, "second"));
    }
    return objects;
}

/// Where a nested prefab's object is in the one that nests it.
std::int64_t nested_id(std::int64_t instance, std::int64_t own) {
    return (instance ^ own) & INT64_MAX;
}

/// Sets what a path such as `m_Materials.Array.data[0]` names.
void set_property(Json& values, std::string_view path, Json value) {
    constexpr std::int64_t longest_list = 4096;
    constexpr std::size_t longest_path = 32;
    const auto steps = split(path, ".");
    if (steps.size() > longest_path) return;
    auto* at = &values;
    for (const auto step : steps) {
        if (step == "Array") continue;
        if (step == "size") return;
        const auto index = step.starts_with("data[") ? id_of(std::string{step.substr(5)}) : -1;
        if (index >= longest_list) return;
        if (index < 0 ? !at->is_object() : !at->is_array()) *at = nullptr;
        at = index < 0 ? &(*at)[std::string{step}] : &(*at)[index];
    }
    if (at != &values) *at = std::move(value);
}

class PrefabReader {
public:
    PrefabReader(const Package& package, const ModelOf& model_of, int depth, int& nested)
        : package_(package), model_of_(model_of), depth_(depth), nested_(nested) {}

    Objects read(const Asset& asset) && {
        if (asset.has_ending(".fbx")) return objects_of_model(asset, model_of_(asset));
        if (depth_ > deepest_prefab) throw Error{Code::file_damaged, "{} nests itself.", asset.path};
        auto documents = read_documents(asset.content);
        for (const auto& document : documents) add(document);
        for (const auto& document : documents) {
            if (document.values.contains("m_GameObject"))
                objects_[document.id].node = node_of(id_of(document.values["m_GameObject"]));
        }
        for (auto& document : documents) {
            name_references(document.values);
            if (document.values.contains("m_Modification")) {
                modify(document.id, document.values["m_Modification"]);
            } else if (!document.is_stripped) {
                objects_[document.id].values = std::move(document.values);
            }
        }
        return std::move(objects_);
    }

private:
    void add(const Document& document) {
        const auto& values = document.values;
        if (document.is_stripped) {
            aliases_[document.id] = nested_id(id_of(member(values, "m_PrefabInstance")),
                                              id_of(member(values, "m_CorrespondingSourceObject")));
        } else if (const auto* source = asset_of(package_, member(values, "m_SourcePrefab"))) {
            if (++nested_ > most_nested_prefabs)
                throw Error{Code::limit_exceeded, "The prefab passes the limit of {} nested prefabs.",
                            most_nested_prefabs};
            for (auto& [id, object] : PrefabReader{package_, model_of_, depth_ + 1, nested_}.read(*source))
                objects_[nested_id(document.id, id)] = std::move(object);
            if (objects_.size() > most_prefab_objects)
                throw Error{Code::limit_exceeded, "The prefab passes the limit of {} objects.", most_prefab_objects};
        } else {
            objects_[document.id] = {document.kind, text_in(member(values, "m_Name"))};
            if (const auto* model = asset_of(package_, member(values, "m_Mesh"));
                model != nullptr && model->has_ending(".fbx"))
                model_of_(*model);
        }
    }

    [[nodiscard]] std::string node_of(std::int64_t id) const {
        const auto found = objects_.find(aliases_.contains(id) ? aliases_.at(id) : id);
        return found == objects_.end() ? "" : found->second.node;
    }

    void name_references(Json& value) const {
        if (value.contains("fileID")) {
            if (!value.contains("guid")) value["node"] = node_of(id_of(value));
        } else if (value.is_structured()) {
            for (auto& inner : value) name_references(inner);
        }
    }

    void modify(std::int64_t instance, const Json& modification) {
        for (const auto& change : member(modification, "m_Modifications")) {
            const auto target = objects_.find(nested_id(instance, id_of(member(change, "target"))));
            const auto& reference = member(change, "objectReference");
            if (target != objects_.end())
                set_property(target->second.values, text_in(member(change, "propertyPath")),
                             id_of(reference) != 0 ? reference : member(change, "value"));
        }
        for (const auto* list : {"m_RemovedComponents", "m_RemovedGameObjects"}) {
            for (const auto& removed : member(modification, list)) {
                if (const auto target = objects_.find(nested_id(instance, id_of(removed))); target != objects_.end())
                    target->second.values.update({{"m_Enabled", "0"}, {"m_IsActive", "0"}});
            }
        }
    }

    const Package& package_;
    const ModelOf& model_of_;
    int depth_;
    /// At every depth, since nesting multiplies.
    int& nested_;
    Objects objects_;
    std::map<std::int64_t, std::int64_t> aliases_;
};

}  // namespace

Objects objects_of(const Asset& asset, const Package& package, const ModelOf& model_of) {
    int nested = 0;
    return PrefabReader{package, model_of, 0, nested}.read(asset);
}

}  // namespace dh::unity
