#include "core/archive/glob.hpp"

#include <algorithm>
#include <optional>

#include "core/archive/content_path.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace dh::archive {

namespace {

/// Serves for the letters of a name and for the names of a path. Only the latest star is ever retried, so no pattern
/// takes more than the product of the two lengths.
template <class Pattern, class Items, class Star, class Fits>
bool match(const Pattern& pattern, const Items& items, const Star& star, Fits fits) {
    std::size_t at = 0;
    std::optional<std::pair<std::size_t, std::size_t>> retry;
    for (std::size_t item = 0; item < items.size();) {
        if (at < pattern.size() && pattern[at] == star) {
            retry = {++at, item};
        } else if (at < pattern.size() && fits(pattern[at], items[item])) {
            ++at;
            ++item;
        } else if (retry) {
            at = retry->first;
            item = ++retry->second;
        } else {
            return false;
        }
    }
    while (at < pattern.size() && pattern[at] == star) ++at;
    return at == pattern.size();
}

bool name_fits(std::string_view pattern, std::string_view name) {
    return match(pattern, name, '*', [](char wanted, char letter) { return wanted == '?' || wanted == letter; });
}

}  // namespace

bool has_wildcard(std::string_view name) {
    return name.find_first_of("*?") != std::string_view::npos;
}

Glob::Glob(std::string_view pattern) {
    // Behind a name of its own, so that the root itself is a path.
    const auto path = content_path("root/" + std::string{pattern});
    if (!path || (*path != "root" && !path->starts_with("root/"))) {
        throw Error{Code::invalid_params, "{} leads out of the game's files.", pattern};
    }
    for (const auto name : split(without_prefix(*path, "root"), "/")) names_.emplace_back(name);
    if (pattern.find_first_of("/\\") == std::string_view::npos && has_wildcard(pattern))
        names_.insert(names_.begin(), "**");
    stem_ = join({names_.begin(), std::ranges::find_if(names_, has_wildcard)}, "/");
    names_.emplace_back("**");
}

bool Glob::matches(std::string_view path) const {
    return names_.size() == 1 || match(names_, split(path, "/"), "**", name_fits);
}

}  // namespace dh::archive
