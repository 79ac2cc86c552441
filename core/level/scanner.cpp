#include "core/level/scanner.hpp"

#include <algorithm>
#include <charconv>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace dh::level {

Scanner::Scanner(std::string_view text, std::string_view name, std::string_view signs)
    : cursor_(text, {.signs = signs, .has_block_comments = true}), name_(name) {}

void Scanner::require_more() {
    if (at_end()) throw Error{Code::file_truncated, "{} ends in the middle of a block.", name_};
}

std::string_view Scanner::word() {
    require_more();
    return cursor_.take_word();
}

std::string_view Scanner::bare_word() {
    require_more();
    return cursor_.take_bare_word();
}

bool Scanner::is_next(char sign) {
    return !at_end() && cursor_.rest()[0] == sign;
}

bool Scanner::accept(char sign) {
    const bool is_there = is_next(sign);
    cursor_.take(is_there ? 1 : 0);
    return is_there;
}

void Scanner::expect(char sign) {
    if (!accept(sign)) fail(fmt::format("{:.20} stands where {} should", word(), sign));
}

float Scanner::number() {
    const auto text = word();
    const auto value = leading_number(without_decimal_commas(text, name_));
    if (!value || std::abs(*value) > 1e12) fail(fmt::format("{:.20} should be a number", text));
    return static_cast<float>(*value);
}

void Scanner::skip_line() {
    const auto rest = cursor_.rest();
    cursor_.take(
        std::ranges::find_if(rest, [](char letter) { return letter == '\n' || letter == '\r' || letter == '}'; }) -
        rest.begin());
}

void Scanner::fail(std::string_view fault) {
    throw Error{Code::file_damaged, "{} line {}: {}.", name_, cursor_.line(), fault};
}

std::string_view without_decimal_commas(std::string_view text, std::string_view file) {
    if (text.contains(','))
        throw Error{Code::file_damaged, "{} has a decimal comma in \"{:.40}\". Numbers need a point.", file, text};
    return text;
}

std::vector<float> numbers_in(std::string_view text) {
    std::vector<float> numbers;
    numbers.reserve(9);
    for (const auto *at = text.data(), *end = at + text.size(); at < end;) {
        float value = 0;
        const bool may_be = *at == '-' || *at == '.' || (*at >= '0' && *at <= '9');
        const auto* next = may_be ? std::from_chars(at, end, value).ptr : at;
        if (next != at) numbers.push_back(std::abs(value) < 1e12F ? value : 0);
        at = std::max(next, at + 1);
    }
    return numbers;
}

Vec3 vector_in(std::string_view text) {
    auto numbers = numbers_in(text);
    numbers.resize(3);
    return {numbers[0], numbers[1], numbers[2]};
}

}  // namespace dh::level
