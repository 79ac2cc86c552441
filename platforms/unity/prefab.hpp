#pragma once

#include "platforms/unity/package.hpp"

namespace dh::unity {

/// A game object or a component. In its values, a reference to another has that one's `node`.
struct Object {
    std::string kind;
    /// Its game object's name, as the model has it.
    std::string node;
    Json values = Json::object();
};

using Objects = std::map<std::int64_t, Object>;
using ModelOf = std::function<const avatar::Avatar&(const Asset&)>;

/// Of a prefab, a scene or a model, with what it nests and its overrides applied. Calls `model_of` for each model that
/// it uses.
[[nodiscard]] Objects objects_of(const Asset& asset, const Package& package, const ModelOf& model_of);

}  // namespace dh::unity
