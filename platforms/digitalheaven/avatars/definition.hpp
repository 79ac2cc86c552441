#pragma once

#include "core/archive/blob.hpp"
#include "core/base/json.hpp"

/// The JSON files that people write in a pallet. Their keys count in any letter case.
namespace dh::digitalheaven {

/// An object, as people save JSON.
[[nodiscard]] Json read_definition(const archive::Blob& file);

[[nodiscard]] inline bool has(const Json& object, std::string_view key) {
    return !member(object, key).is_null();
}

/// These throw the JSON library's own errors, to which `avatar::within_file` adds the file's name.
[[nodiscard]] const Json& required(const Json& object, std::string_view key);

template <class T>
[[nodiscard]] T member_or(const Json& object, std::string_view key, const T& usual) {
    return has(object, key) ? member(object, key).get<T>() : usual;
}

/// One of a few names, in lower case. Empty where there is none.
[[nodiscard]] std::string choice_in(const Json& object, std::string_view key);

/// Objects merge, null removes, and anything else replaces.
void merge_over(Json& lower_layer, const Json& layer);

}  // namespace dh::digitalheaven
