#include "core/level/scanner.hpp"

#include <algorithm>
#include <charconv>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace dh::level {

namespace {

bool is_blank(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

}  // namespace

Scanner::Scanner(std::string_view text, std::string_view name, std::string_view signs)
    : text_(text), name_(name), signs_(signs) {}

bool Scanner::at_end() {
    while (at_ < text_.size()) {
        if (is_blank(text_[at_])) {
            ++at_;
        } else if (text_[at_] == '/' && text_.substr(at_, 2) == "//") {
            at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
        } else if (text_[at_] == '/' && text_.substr(at_, 2) == "/*") {
            at_ = std::min(text_.find("*/", at_), text_.size() - 2) + 2;
        } else {
            return false;
        }
    }
    return true;
}

std::string_view Scanner::take(std::string_view signs) {
    if (at_end()) throw Error{Code::file_truncated, "{} ends in the middle of a block.", name_};
    const auto start = at_++;
    if (text_[start] == '"') {
        const auto end = text_.find('"', at_);
        if (end == std::string_view::npos) throw Error{Code::file_truncated, "{} ends in the middle of a text.", name_};
        at_ = end + 1;
        return text_.substr(start + 1, end - start - 1);
    }
    const auto is_sign = [&](char letter) { return std::ranges::contains(signs, letter); };
    const auto ends_word = [&] {
        return is_blank(text_[at_]) || is_sign(text_[at_]) ||
               (text_[at_] == '/' && !signs.empty() && text_.substr(at_, 2) == "//");
    };
    while (!is_sign(text_[start]) && at_ < text_.size() && !ends_word()) ++at_;
    return text_.substr(start, at_ - start);
}

bool Scanner::is_next(char sign) {
    return !at_end() && text_[at_] == sign;
}

bool Scanner::accept(char sign) {
    const bool is_there = is_next(sign);
    at_ += is_there ? 1 : 0;
    return is_there;
}

void Scanner::expect(char sign) {
    if (!accept(sign)) fail(fmt::format("{:.20} stands where {} should", word(), sign));
}

float Scanner::number() {
    const auto text = word();
    const auto value = leading_number(text);
    if (!value || std::abs(*value) > 1e12) fail(fmt::format("{:.20} should be a number", text));
    return static_cast<float>(*value);
}

void Scanner::skip_line() {
    while (at_ < text_.size() && text_[at_] != '\n' && text_[at_] != '\r' && text_[at_] != '}') ++at_;
}

void Scanner::fail(std::string_view fault) const {
    throw Error{Code::file_damaged, "{} line {}: {}.", name_, std::ranges::count(text_.substr(0, at_), '\n') + 1,
                fault};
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

std::string_view Keys::operator[](std::string_view key) const {
    for (auto index = pairs.size(); index-- > 0;) {
        if (equals_ignoring_case(pairs[index].first, key)) return pairs[index].second;
    }
    return {};
}

std::vector<Keys> entities_in(std::string_view lump) {
    std::vector<Keys> entities;
    Scanner scanner{lump, "The entities"};
    try {
        while (scanner.accept('{')) {
            for (auto& entity = entities.emplace_back(); !scanner.accept('}');) {
                const auto key = scanner.word();
                entity.pairs.emplace_back(key, scanner.word());
            }
        }
    } catch (const Error&) {
        entities.pop_back();
    }
    return entities;
}

}  // namespace dh::level
