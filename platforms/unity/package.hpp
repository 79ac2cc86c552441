#pragma once

#include "core/avatar/reading.hpp"
#include "core/base/json.hpp"

namespace dh::unity {

struct Asset {
    std::string path;
    archive::Blob content;
    archive::Blob meta;

    [[nodiscard]] bool has_ending(std::string_view ending) const { return lower(path).ends_with(ending); }
};

/// A `.unitypackage`: its assets by their GUIDs.
using Package = std::map<std::string, Asset>;

[[nodiscard]] Package open_package(const archive::Blob& file, const std::stop_token& stop);
/// What a `{fileID, guid}` names, or null.
[[nodiscard]] const Asset* asset_of(const Package& package, const Json& reference);

/// One object of a prefab, a material or a `.meta`. Every scalar is text.
struct Document {
    std::int64_t id = 0;
    /// Such as `GameObject`.
    std::string kind;
    /// It only stands for an object of a nested prefab.
    bool is_stripped = false;
    Json values = Json::object();
};

[[nodiscard]] std::vector<Document> read_documents(const archive::Blob& file);
/// A `.meta`'s settings for a model.
[[nodiscard]] Json importer_of(const Asset& model);

[[nodiscard]] float number_of(const Json& value, float usual = 0);
[[nodiscard]] std::int64_t id_of(const Json& value);
[[nodiscard]] Vec4 vector_of(const Json& value, Vec4 usual = Vec4{0});

[[nodiscard]] avatar::Material read_material(const Asset& asset, const Package& package);

}  // namespace dh::unity
