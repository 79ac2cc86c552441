#include "core/base/text_cursor.hpp"

#include <algorithm>

namespace dh {

namespace {

/// Text that was pasted from a web page has them.
constexpr std::string_view no_break_space = "\xC2\xA0";

/// Inlined, where `string_view::contains` is a call for each letter.
bool is_among(std::string_view signs, char letter) {
    return std::ranges::any_of(signs, [=](char sign) { return sign == letter; });
}

}  // namespace

std::size_t TextCursor::line() {
    for (; uncounted_.size() > rest_.size(); uncounted_.remove_prefix(1)) {
        if (uncounted_[0] == '\n' || (uncounted_[0] == '\r' && !uncounted_.starts_with("\r\n"))) ++line_;
    }
    return line_;
}

bool TextCursor::is_blank_at(std::size_t at) const {
    return static_cast<unsigned char>(rest_[at]) <= ' ' ||
           (rest_[at] == no_break_space[0] && rest_.substr(at).starts_with(no_break_space));
}

bool TextCursor::skip_blanks() {
    while (!rest_.empty()) {
        if (is_blank_at(0)) {
            rest_.remove_prefix(rest_[0] == no_break_space[0] ? no_break_space.size() : 1);
        } else if (rest_.starts_with("//") || is_among(syntax_.comment_signs, rest_[0])) {
            take(rest_.find_first_of("\r\n"));
        } else if (syntax_.has_block_comments && rest_.starts_with("/*")) {
            take(rest_.find("*/", 2));
            take(2);
        } else {
            return true;
        }
    }
    return false;
}

std::string_view TextCursor::take_word() {
    if (rest_.empty() || is_among(syntax_.signs, rest_[0])) return take(1);
    if (rest_[0] == '"') {
        take(1);
        const auto word = take(syntax_.line_ends_quotes ? rest_.find_first_of("\"\r\n") : rest_.find('"'));
        take(rest_.starts_with('"') ? 1 : 0);
        return word;
    }
    std::size_t size = 1;
    while (size < rest_.size() && !is_blank_at(size) && !is_among(syntax_.signs, rest_[size]) &&
           !is_among(syntax_.word_ends, rest_[size]) && !rest_.substr(size).starts_with("//"))
        ++size;
    return take(size);
}

std::string_view TextCursor::take_bare_word() {
    if (rest_.starts_with('"')) return take_word();
    std::size_t size = 0;
    while (size < rest_.size() && !is_blank_at(size)) ++size;
    return take(size);
}

}  // namespace dh
