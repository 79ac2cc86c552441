#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "core/base/text.hpp"

namespace dh::digitalheaven {

/// What some of a pallet's material, object and map files name.
struct References {
    /// Each other pallet, and the first file that points into it.
    std::map<std::string, std::string> pallets;
    /// Each file, by its whole barcode.
    std::set<std::string> files;
    /// False when a file could not be read, so that it may name anything.
    bool is_complete = true;

    void merge(References other);
};

/// The paths of those files, in order.
[[nodiscard]] std::vector<std::string> definitions_in(const Path& pallet_folder);

/// On every core.
[[nodiscard]] References read_references(const Path& pallet_folder, std::string_view id,
                                         const std::vector<std::string>& paths);

}  // namespace dh::digitalheaven
