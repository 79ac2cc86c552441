#include "platforms/source/compile/qc/script.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/base/text_cursor.hpp"
#include "core/os/file.hpp"

namespace dh::source::compile {

namespace {

constexpr int max_include_depth = 16;
constexpr int max_script_includes = 4096;
constexpr std::size_t max_script_words = 4 << 20;

constexpr Syntax qc_syntax{
    .word_ends = "\";", .comment_signs = "#;", .has_block_comments = true, .line_ends_quotes = true};

}  // namespace

Path Script::locate(std::string_view name, std::string_view ending) const {
    if (name.starts_with('/') || name.starts_with('\\') || name.contains(':'))
        place_.fail<Code::file_missing>("{} is an absolute path; name it from the QC's folder.", name);
    const auto whole = fmt::format("{}{}", name, to_path(valid_utf8(name)).has_extension() ? "" : ending);
    if (const auto path = os::find_ignoring_case(folder_, whole)) return *path;
    place_.fail<Code::file_missing>("there is no {} in {}.", whole, to_text(folder_));
}

Script::Script(const Path& file) : folder_(file.parent_path()) {
    read(file, 0);
    place_ = {to_text(file.filename()), 1};
}

void Script::read(const Path& file, int depth) {
    const auto name = to_text(file.filename());
    const auto text = read_text(os::read_file(file), name);
    std::size_t last_line = 0;
    bool is_included = false;
    for (TextCursor cursor{text, qc_syntax}; cursor.skip_blanks();) {
        place_ = {name, cursor.line()};
        const auto word = cursor.take_word();
        if (word.starts_with("“")) place_.fail("curly quotes are no quotes; write \" around {}.", word);
        if (std::exchange(is_included, equals_ignoring_case(word, "$include"))) {
            if (depth == max_include_depth) place_.fail("the includes nest over {} deep.", max_include_depth);
            if (++includes_ > max_script_includes)
                place_.fail("the script passes the limit of {} includes.", max_script_includes);
            read(locate(word, ""), depth + 1);
        } else if (!is_included) {
            if (words_.size() == max_script_words)
                place_.fail("the script passes the limit of {} words.", max_script_words);
            words_.push_back({std::string{word}, place_, std::exchange(last_line, place_.line) != place_.line});
        }
    }
}

std::string Script::take() {
    if (at_end()) place_.fail("the file ends in the middle of a command.");
    place_ = std::move(words_.front().place);
    last_ = std::move(words_.front().text);
    words_.pop_front();
    return last_;
}

std::string Script::word() {
    if (!has_more_on_line()) place_.fail("something is missing after {}.", last_);
    return take();
}

float Script::number() {
    const auto text = word();
    const auto digits = without_prefix(text, "+");
    double number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc{} || end != digits.data() + digits.size() || std::isnan(number) || std::abs(number) > 1e9)
        place_.fail("{} should be a number.", text);
    return static_cast<float>(number);
}

int Script::whole() {
    return static_cast<int>(number());
}

Vec3 Script::vector() {
    return {number(), number(), number()};
}

bool Script::accept(std::string_view keyword) {
    const bool is_next = !at_end() && equals_ignoring_case(words_.front().text, keyword);
    if (is_next) take();
    return is_next;
}

void Script::expect(std::string_view keyword) {
    if (!accept(keyword)) place_.fail("{} should follow {}.", keyword, last_);
}

void Script::for_each_option(const std::function<void(const std::string&)>& option) {
    for (int depth = 0;;) {
        if (accept("{")) {
            ++depth;
        } else if (depth > 0 && accept("}")) {
            if (--depth == 0) return;
        } else if (depth > 0 || has_more_on_line()) {
            option(keyword());
        } else {
            return;
        }
    }
}

void Script::refuse(std::string_view within) const {
    place_.fail<Code::unsupported_version>("{}{} is not implemented.", last_,
                                           within.empty() ? "" : fmt::format(" in {}", within));
}

}  // namespace dh::source::compile
