#pragma once

#include <nlohmann/json_fwd.hpp>

namespace dh {

using Json = nlohmann::json;

}  // namespace dh
