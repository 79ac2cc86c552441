#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace dh::source {

struct Token {
    enum class Kind : std::uint8_t { end, open, close, text, condition };

    Kind kind = Kind::end;
    std::string text;  ///< Without its quotes or brackets.
    std::size_t line = 1;
};

/// Backslashes are plain text in the games' files, and escapes in Steam's own.
enum class Escapes : bool { off, on };

/// Valve's text syntax: braces, quoted or bare words, `[$CONDITION]`s and `//` comments. Any text has tokens.
class Tokenizer {
public:
    explicit Tokenizer(std::string_view text, Escapes escapes = Escapes::off);

    [[nodiscard]] const Token& peek() const { return ahead_; }
    Token next();

private:
    Token scan();
    void skip_blanks_and_comments();
    std::string_view take(std::size_t size);
    std::string quoted_text();

    std::string_view rest_;
    Escapes escapes_;
    std::size_t line_ = 1;
    Token ahead_;
};

}  // namespace dh::source
