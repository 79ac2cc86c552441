#include "platforms/source/export/context.hpp"

namespace dh::source::playermodel {

std::vector<std::size_t> Context::meshes_named(std::string_view name, std::string_view setting) const {
    std::vector<std::size_t> meshes;
    for (std::size_t mesh = 0; mesh < avatar.meshes.size(); ++mesh) {
        if (lower('/' + avatar.path_of(avatar.meshes[mesh].node)).ends_with('/' + lower(name))) meshes.push_back(mesh);
    }
    if (meshes.empty())
        progress.warnings().add("unknownMesh", name, "{} names {}, which is no mesh of the avatar.", setting, name);
    return meshes;
}

std::string PlainNames::add(std::string_view wanted, std::string_view kind) {
    constexpr std::size_t longest = 40;
    std::string stem;
    for (const char letter : wanted) {
        if ((lower(letter) >= 'a' && lower(letter) <= 'z') || (letter >= '0' && letter <= '9')) {
            stem += letter;
        } else if (!stem.empty() && stem.back() != '_') {
            stem += '_';
        }
    }
    stem = without_suffix(stem.substr(0, longest), "_");
    if (stem.empty() || stem[0] <= '9') stem.insert(0, kind);
    auto name = stem;
    for (std::size_t attempt = 1; !taken_.insert(lower(name)).second; ++attempt) name = candidate_name(stem, attempt);
    return name;
}

Quat swing(Vec3 from, Vec3 to) {
    return unit_rotation(Quat{from, direction_or(to, from)});
}

}  // namespace dh::source::playermodel
