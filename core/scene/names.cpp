#include "core/scene/names.hpp"

#include "core/base/text.hpp"

namespace dh::scene {

std::string UniqueNames::add(std::string_view name) {
    const auto wanted = valid_utf8(name);
    for (auto& attempts = attempts_[wanted];;) {
        auto candidate = candidate_name(wanted, attempts++);
        if (attempts == 1 || attempts_.try_emplace(candidate, 1).second) return candidate;
    }
}

}  // namespace dh::scene
