#include "platforms/source/import/logic/entity_index.hpp"

namespace dh::source {

EntityIndex::EntityIndex(std::span<const EntityNode> nodes) {
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        if (const auto* entity = nodes[index].entity) {
            by_name_.emplace(lower(entity->get("targetname")), index);
            by_class_.emplace(entity->class_name(), index);
        }
    }
    by_name_.erase("");
}

std::vector<std::size_t> EntityIndex::matching(const Table& table, std::string_view pattern) {
    std::vector<std::size_t> found;
    for (auto entry = table.lower_bound(lower(pattern.substr(0, pattern.find('*'))));
         entry != table.end() && logic::name_matches(pattern, entry->first); ++entry)
        found.push_back(entry->second);
    std::ranges::sort(found);
    return found;
}

logic::Ref special_target(std::string_view name) {
    const auto word = lower(name);
    if (word == "!activator") return logic::Ref{logic::activator_target};
    if (word == "!self" || word == "!caller") return logic::Ref{logic::caller_target};
    return is_one_of(word, {"!player", "!pvsplayer"}) ? logic::Ref{logic::player_target} : "";
}

}  // namespace dh::source
