#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/geometry/math.hpp"

namespace dh::level {

/// The words of a level's text, without copying any: quoted or bare, between blanks and comments. It borrows the text.
class Scanner {
public:
    /// Each of `signs` is a word by itself.
    Scanner(std::string_view text, std::string_view name, std::string_view signs = "{}()");

    [[nodiscard]] bool at_end();
    /// Without its quotes. Throws at the end.
    std::string_view word() { return take(signs_); }
    /// Up to the next blank, whatever signs it has.
    std::string_view bare_word() { return take({}); }
    [[nodiscard]] bool is_next(char sign);
    bool accept(char sign);
    void expect(char sign);
    float number();
    Vec3 vector() { return {number(), number(), number()}; }
    /// Or to a closing brace on it.
    void skip_line();

    [[noreturn]] void fail(std::string_view fault) const;

private:
    std::string_view take(std::string_view signs);

    std::string_view text_;
    std::string_view name_;
    std::string_view signs_;
    std::size_t at_ = 0;
};

/// Whatever numbers `text` has, between any other letters.
[[nodiscard]] std::vector<float> numbers_in(std::string_view text);
/// The first three of those, with zeros for any that it lacks.
[[nodiscard]] Vec3 vector_in(std::string_view text);

/// Keys and values that borrow their text.
struct Keys {
    std::vector<std::pair<std::string_view, std::string_view>> pairs;

    /// The last, in any letter case, or empty.
    [[nodiscard]] std::string_view operator[](std::string_view key) const;
};

/// Of a compiled map. Text that stops making sense keeps the entities before it.
[[nodiscard]] std::vector<Keys> entities_in(std::string_view lump);

}  // namespace dh::level
