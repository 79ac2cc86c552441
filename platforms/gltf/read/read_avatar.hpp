#pragma once

#include "core/avatar/reading.hpp"

namespace dh::gltf {

/// A GLB, a glTF or a VRM, posed as its nodes are. Only a VRM comes with a rig and expressions.
[[nodiscard]] avatar::Avatar read_avatar(const archive::Blob& file, const avatar::FindFile& beside,
                                         const std::stop_token& stop);

class Document;

/// The last is for what names none.
[[nodiscard]] std::vector<avatar::Material> read_materials(const Document& document);
void read_vrm(const Document& document, avatar::Avatar& avatar);

}  // namespace dh::gltf
