#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "core/base/hash.hpp"
#include "core/base/text.hpp"

namespace dh::store {

/// Which input an import came from. Either half is enough to know it again: a map keeps its place when it is
/// recompiled, and its content when it is moved.
struct Origin {
    Hash place;
    Hash content;

    [[nodiscard]] bool is_same_input(const Origin& other) const {
        return place == other.place || content == other.content;
    }
    bool operator==(const Origin&) const = default;
};

/// What we wrote into a folder, and from what. docs/output.md gives the file's layout.
struct Index {
    struct File {
        Hash hash;
        Hash key;  ///< Of the asset that it was made from, if any.

        bool operator==(const File&) const = default;
    };

    struct Import {
        Origin origin;
        std::set<std::string> files;

        bool operator==(const Import&) const = default;
    };

    std::map<std::string, File, std::less<>> files;
    std::map<std::string, Import, std::less<>> imports;

    bool operator==(const Index&) const = default;
};

/// Nothing when the file is absent or damaged. An index of a later version is refused, not mistaken for damage.
[[nodiscard]] std::optional<Index> read_index(const Path& file);
[[nodiscard]] std::string index_text(const Index& index);

}  // namespace dh::store
