#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/text_cursor.hpp"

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
    std::string escaped_text();

    TextCursor cursor_;
    Escapes escapes_;
    Token ahead_;
};

}  // namespace dh::source
