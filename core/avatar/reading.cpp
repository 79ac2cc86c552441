#include "core/avatar/reading.hpp"

#include "core/base/json.hpp"

namespace dh::avatar {

Vec4 vector_in(const Json& json, Vec4 usual) {
    for (int axis = 0; axis < 4; ++axis) {
        if (json.is_array() && std::cmp_less(axis, json.size())) usual[axis] = json[axis];
        for (const std::string_view names : {"xyzw", "rgba"}) {
            if (const auto& part = member(json, names.substr(axis, 1)); !part.is_null()) usual[axis] = part;
        }
    }
    return usual;
}

void within_file(std::string_view file, const std::function<void()>& read) {
    try {
        read();
    } catch (const Json::exception& error) {
        throw Error{Code::file_damaged, "{} has a value that is missing or of the wrong kind: {}.", file,
                    reason_of(error)};
    }
}

}  // namespace dh::avatar
