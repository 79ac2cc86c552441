#pragma once

#include "core/avatar/reading.hpp"

namespace dh::unity {

/// The avatar of a `.unitypackage`: the prefab or model whose path has `pick` in it, or else the likeliest.
[[nodiscard]] avatar::Avatar read_avatar(const archive::Blob& file, const std::optional<std::string>& pick,
                                         const avatar::ReadModel& read_model, Progress& progress);

}  // namespace dh::unity
