#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/text_cursor.hpp"
#include "core/geometry/math.hpp"

namespace dh::level {

/// The words of a level's text, without copying any: quoted or bare, between blanks and comments. It borrows the text.
class Scanner {
public:
    /// Each of `signs` is a word by itself.
    Scanner(std::string_view text, std::string_view name, std::string_view signs = "{}()");

    [[nodiscard]] bool at_end() { return !cursor_.skip_blanks(); }
    /// Without its quotes. Throws at the end.
    std::string_view word();
    /// Up to the next blank, whatever signs it has.
    std::string_view bare_word();
    [[nodiscard]] bool is_next(char sign);
    bool accept(char sign);
    void expect(char sign);
    float number();
    Vec3 vector() { return {number(), number(), number()}; }
    /// Or to a closing brace on it.
    void skip_line();

    [[noreturn]] void fail(std::string_view fault);

private:
    void require_more();

    TextCursor cursor_;
    std::string_view name_;
};

/// Gives `text`, or throws if it has a comma: some exporters write numbers as their user's language does.
std::string_view without_decimal_commas(std::string_view text, std::string_view file);
/// Whatever numbers `text` has, between any other letters.
[[nodiscard]] std::vector<float> numbers_in(std::string_view text);
/// The first three of those, with zeros for any that it lacks.
[[nodiscard]] Vec3 vector_in(std::string_view text);

}  // namespace dh::level
