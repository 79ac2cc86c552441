#include "platforms/source/formats/tokenizer.hpp"

#include <utility>

namespace dh::source {

Tokenizer::Tokenizer(std::string_view text, Escapes escapes)
    : cursor_(text, {.word_ends = "\""}), escapes_(escapes), ahead_(scan()) {}

Token Tokenizer::next() {
    return std::exchange(ahead_, scan());
}

std::string Tokenizer::escaped_text() {
    cursor_.take(1);
    for (std::string text;;) {
        text += cursor_.take(cursor_.rest().find_first_of("\"\\"));
        if (cursor_.take(1) != "\\") return text;
        // Any other backslash is one that somebody typed by hand into a path.
        text += cursor_.rest().starts_with('"') || cursor_.rest().starts_with('\\') ? cursor_.take(1) : "\\";
    }
}

Token Tokenizer::scan() {
    using enum Token::Kind;
    cursor_.skip_blanks();
    const auto line = cursor_.line();
    const auto rest = cursor_.rest();
    if (rest.empty()) return {end, {}, line};
    if (rest.front() == '{' || rest.front() == '}') return {cursor_.take(1) == "{" ? open : close, {}, line};
    if (rest.front() == '"' && escapes_ == Escapes::on) return {text, escaped_text(), line};
    if (rest.front() == '[') {
        const auto closer = rest.find_first_of("[]\r\n\"{}", 1);
        if (closer != std::string_view::npos && rest[closer] == ']') {
            const auto bracketed = cursor_.take(closer + 1);
            // Brackets without a symbol in them are a vector that somebody left unquoted.
            if (!bracketed.contains('$')) return {text, std::string{bracketed}, line};
            return {condition, std::string{bracketed.substr(1, closer - 1)}, line};
        }
    }
    return {text, std::string{cursor_.take_word()}, line};
}

}  // namespace dh::source
