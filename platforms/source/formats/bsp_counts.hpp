#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "core/base/warnings.hpp"
#include "platforms/source/formats/bsp_file.hpp"

namespace dh::source::bsp {

/// How many records each lump holds, as Valve's vbspinfo counts them, and the static and detail props.
[[nodiscard]] std::map<std::string, std::uint64_t> count_records(const File& map, Warnings& warnings);

}  // namespace dh::source::bsp
