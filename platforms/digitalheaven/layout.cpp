#include "platforms/digitalheaven/layout.hpp"

#include <fmt/core.h>

#include "core/store/safe_name.hpp"

namespace dh::digitalheaven {

Path pallet_folder(std::string_view id) {
    const auto split_at = id.find('.', id.find('.') + 1);
    return to_path(store::safe_name(id.substr(0, split_at))) / to_path(store::safe_name(id.substr(split_at + 1)));
}

std::string barcode(std::string_view from, std::string_view pallet, std::string_view path) {
    return pallet == from ? std::string{path} : fmt::format("{}:{}", pallet, path);
}

}  // namespace dh::digitalheaven
