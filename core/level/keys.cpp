#include "core/level/keys.hpp"

#include "core/base/text.hpp"
#include "core/base/text_cursor.hpp"

namespace dh::level {

std::vector<Keys> entities_in(std::string_view lump, Warnings& warnings) {
    constexpr std::size_t max_entities = 1 << 18;
    TextCursor cursor{lump.substr(0, lump.find('\0')), {.word_ends = "\""}};
    const auto is_next = [&](char sign) { return cursor.skip_blanks() && cursor.rest()[0] == sign; };
    const auto has_word = [&] { return cursor.skip_blanks() && !is_next('{') && !is_next('}'); };
    std::vector<Keys> entities;
    while (is_next('{')) {
        if (entities.size() == max_entities)
            throw Error{Code::limit_exceeded, "The map passes the limit of {} entities.", max_entities};
        cursor.take(1);
        for (auto& entity = entities.emplace_back(); has_word();) {
            const auto key = cursor.take_word();
            if (has_word()) entity.pairs.emplace_back(key, cursor.take_word());
        }
        cursor.take(is_next('}') ? 1 : 0);
    }
    if (cursor.skip_blanks() || entities.empty()) {
        warnings.add("entitiesUnreadable", "entities", "The map's entities cannot be read from line {} on, after {}.",
                     cursor.line(), counted(entities.size(), "entity"));
    }
    return entities;
}

}  // namespace dh::level
