#include "platforms/source/import/missing_content.hpp"

#include <array>

namespace dh::source {

namespace {

struct MissingKind {
    std::string_view warning;
    std::string_view noun;
    /// Around the warning's subject, to make its path.
    std::string_view folder;
    std::string_view extension;
};

constexpr std::array missing_kinds{MissingKind{"unresolved", "material", "materials/", ".vmt"},
                                   MissingKind{"missingTexture", "texture", "materials/", ".vtf"},
                                   MissingKind{"missingModel", "model", "", ""},
                                   MissingKind{"missingSound", "sound", "sound/", ""}};

}  // namespace

std::vector<std::string> missing_paths(const Warnings& warnings) {
    std::vector<std::string> paths;
    for (const auto& kind : missing_kinds) {
        for (const auto& name : warnings.subjects_of(kind.warning))
            paths.push_back(fmt::format("{}{}{}", kind.folder, name, kind.extension));
    }
    return paths;
}

std::optional<std::string> describe_missing(const Warnings& warnings, const std::vector<Supplier>& suppliers,
                                            const KnownGame* likely_game) {
    std::vector<std::string> kinds;
    for (const auto& kind : missing_kinds) {
        if (const auto count = warnings.subjects_of(kind.warning).size(); count > 0)
            kinds.push_back(counted(count, kind.noun));
    }
    if (kinds.empty()) return std::nullopt;
    if (kinds.size() > 2) kinds = {join({kinds.begin(), kinds.end() - 1}, ", "), kinds.back()};
    if (suppliers.empty()) {
        return fmt::format(
            "missing {}, which no installed game has{}", join(kinds, " and "),
            likely_game == nullptr ? "" : fmt::format("; the map looks made for {}", likely_game->title));
    }

    std::vector<std::string> shares;
    std::vector<std::string> flags;
    for (const auto& [game, count] : suppliers) {
        shares.push_back(fmt::format("{} has {}", game.title, count));
        flags.push_back("--mount " + game.alias);
    }
    return fmt::format("missing {}, of which {} (add {})", join(kinds, " and "), join(shares, " and "),
                       join(flags, " "));
}

}  // namespace dh::source
