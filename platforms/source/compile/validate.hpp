#pragma once

#include <map>
#include <string>

#include "core/base/bytes.hpp"

namespace dh::source::compile {

/// By their endings: `.mdl`, `.vvd`, `.dx90.vtx` and, with solids, `.phy`.
using CompiledFiles = std::map<std::string, Buffer>;

/// Throws, naming the first of the engine's rules that the files break. The importer forgives far more.
void validate(const CompiledFiles& files, const std::string& stem);

}  // namespace dh::source::compile
