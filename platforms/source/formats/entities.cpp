#include "platforms/source/formats/entities.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "platforms/source/formats/tokenizer.hpp"

namespace dh::source {

namespace {
constexpr std::size_t max_entities = 1 << 18;
}

std::string_view Entity::get(std::string_view key) const {
    std::string_view last;
    for (const auto& [name, value] : keys) {
        if (equals_ignoring_case(name, key)) last = value;
    }
    return last;
}

std::string Entity::class_name() const {
    return lower(get("classname"));
}

std::vector<Entity> parse_entities(std::string_view lump, Warnings& warnings) {
    using enum Token::Kind;
    std::vector<Entity> entities;
    Tokenizer tokens{lump.substr(0, lump.find('\0'))};
    while (tokens.peek().kind == open) {
        if (entities.size() == max_entities) {
            throw Error{Code::limit_exceeded, "The map passes the limit of {} entities.", max_entities};
        }
        tokens.next();
        auto& entity = entities.emplace_back();
        while (tokens.peek().kind == text) {
            auto key = tokens.next().text;
            if (tokens.peek().kind == text) entity.keys.emplace_back(std::move(key), tokens.next().text);
        }
        if (tokens.peek().kind == close) tokens.next();
    }
    if (tokens.peek().kind != end || entities.empty()) {
        warnings.add("entitiesUnreadable", "entities", "The map's entities cannot be read from line {} on, after {}.",
                     tokens.peek().line, counted(entities.size(), "entity"));
    }
    return entities;
}

}  // namespace dh::source
