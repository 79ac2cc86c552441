#pragma once

#include <cstddef>
#include <string_view>

namespace dh {

/// What sets one family of text files apart. All have blanks, `//` comments, and words that are quoted or bare.
struct Syntax {
    /// Each is a word by itself.
    std::string_view signs = "{}";
    /// What else ends a bare word.
    std::string_view word_ends;
    /// What else starts a comment, up to the line's end.
    std::string_view comment_signs;
    bool has_block_comments = false;
    /// Besides a quote.
    bool line_ends_quotes = false;
};

/// A place in a text, which it borrows. Every tokenizer is built on it. It never throws.
class TextCursor {
public:
    TextCursor(std::string_view text, Syntax syntax) : rest_(text), uncounted_(text), syntax_(syntax) {}

    [[nodiscard]] std::string_view rest() const { return rest_; }
    /// From 1.
    [[nodiscard]] std::size_t line();

    /// Passes blanks and comments, and says whether anything is left.
    bool skip_blanks();
    /// Or all that is left.
    std::string_view take(std::size_t size) {
        const auto taken = rest_.substr(0, size);
        rest_.remove_prefix(taken.size());
        return taken;
    }
    /// These two start where `skip_blanks` stopped. A quoted word comes without its quotes.
    std::string_view take_word();
    /// Up to the next blank, whatever signs it has.
    std::string_view take_bare_word();

private:
    [[nodiscard]] bool is_blank_at(std::size_t at) const;

    std::string_view rest_;
    std::string_view uncounted_;
    std::size_t line_ = 1;
    Syntax syntax_;
};

}  // namespace dh
