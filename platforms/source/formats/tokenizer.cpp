#include "platforms/source/formats/tokenizer.hpp"

#include <algorithm>
#include <utility>

namespace dh::source {

namespace {

bool is_blank(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

std::size_t bare_word_size(std::string_view text) {
    std::size_t size = 0;
    while (size < text.size() && !is_blank(text[size]) && text[size] != '"' && text[size] != '{' && text[size] != '}' &&
           !text.substr(size).starts_with("//")) {
        ++size;
    }
    return size;
}

}  // namespace

Tokenizer::Tokenizer(std::string_view text, Escapes escapes) : rest_(text), escapes_(escapes), ahead_(scan()) {}

Token Tokenizer::next() {
    return std::exchange(ahead_, scan());
}

std::string_view Tokenizer::take(std::size_t size) {
    const auto taken = rest_.substr(0, size);
    line_ += static_cast<std::size_t>(std::ranges::count(taken, '\n'));
    rest_.remove_prefix(taken.size());
    return taken;
}

void Tokenizer::skip_blanks_and_comments() {
    while (true) {
        take(static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_blank) - rest_.begin()));
        if (!rest_.starts_with("//")) return;
        take(rest_.find_first_of("\r\n"));
    }
}

std::string Tokenizer::quoted_text() {
    take(1);
    if (escapes_ == Escapes::off) {
        std::string text{take(rest_.find('"'))};
        take(1);
        return text;
    }
    for (std::string text;;) {
        text += take(rest_.find_first_of("\"\\"));
        if (take(1) != "\\") return text;
        // Any other backslash is one that somebody typed by hand into a path.
        text += rest_.starts_with('"') || rest_.starts_with('\\') ? take(1) : "\\";
    }
}

Token Tokenizer::scan() {
    using enum Token::Kind;
    skip_blanks_and_comments();
    const auto line = line_;
    if (rest_.empty()) return {end, {}, line};
    if (rest_.front() == '{' || rest_.front() == '}') return {take(1) == "{" ? open : close, {}, line};
    if (rest_.front() == '"') return {text, quoted_text(), line};
    if (rest_.front() == '[') {
        const auto closer = rest_.find_first_of("[]\r\n\"{}", 1);
        if (closer != std::string_view::npos && rest_[closer] == ']') {
            const auto bracketed = take(closer + 1);
            // Brackets without a symbol in them are a vector that somebody left unquoted.
            if (!bracketed.contains('$')) return {text, std::string{bracketed}, line};
            return {condition, std::string{bracketed.substr(1, closer - 1)}, line};
        }
    }
    return {text, std::string{take(bare_word_size(rest_))}, line};
}

}  // namespace dh::source
