#pragma once

#include "core/avatar/avatar.hpp"
#include "core/base/json_fwd.hpp"
#include "core/base/progress.hpp"

/// What the readers of avatars share.
namespace dh::avatar {

/// A file that another names: by a path with either slash, which may be one on its author's computer.
using FindFile = std::function<std::optional<archive::Blob>(std::string_view name)>;

/// Of a GLB, a glTF, a VRM or an FBX.
using ReadModel = std::function<Avatar(const archive::Blob& file, const FindFile& beside)>;

/// From a list, or from an object with `x` to `w` or `r` to `a`. What is left out is `usual`'s.
[[nodiscard]] Vec4 vector_in(const Json& json, Vec4 usual = Vec4{0});

/// Turns a complaint of the JSON library, about a value of the wrong kind, into an error that names the file.
void within_file(std::string_view file, const std::function<void()>& read);

}  // namespace dh::avatar
