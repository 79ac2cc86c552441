#include "platforms/source/compile/qc/script.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/os/file.hpp"

namespace dh::source::compile {

namespace {

/// A QC that was pasted from a web page has them.
constexpr std::string_view no_break_space = "\xC2\xA0";
constexpr int max_include_depth = 16;
constexpr int max_script_includes = 4096;
constexpr std::size_t max_script_words = 4 << 20;

/// Takes the blanks or the comment that `text` starts with, or else a word without its quotes.
std::optional<std::string_view> take_word(std::string_view& text) {
    const auto take = [&](std::size_t size, std::size_t skipped = 0) {
        const auto taken = text.substr(0, size);
        text.remove_prefix(std::min(taken.size() + skipped, text.size()));
        return taken;
    };
    if (text.starts_with("/*")) {
        take(text.find("*/", 2), 2);
    } else if (text.starts_with("//") || text[0] == '#' || text[0] == ';') {
        take(text.find_first_of("\r\n"));
    } else if (static_cast<unsigned char>(text[0]) <= ' ') {
        take(1);
    } else if (text.starts_with(no_break_space)) {
        take(no_break_space.size());
    } else if (text[0] == '"') {
        take(1);
        const auto word = take(text.find_first_of("\"\r\n"));
        take(text.starts_with('"') ? 1 : 0);
        return word;
    } else {
        const auto word =
            text.substr(0, std::max<std::size_t>(text[0] == '{' ? 1 : text.find_first_of(" \t\r\n\"{};"), 1));
        return take(std::min({word.size(), word.find("//"), word.find(no_break_space)}));
    }
    return std::nullopt;
}

}  // namespace

Path locate_source(const Path& folder, std::string_view name, std::string_view ending) {
    if (name.starts_with('/') || name.starts_with('\\') || name.contains(':'))
        throw Error{Code::file_missing, "{} is an absolute path; name it from the QC's folder.", name};
    const auto whole = fmt::format("{}{}", name, to_path(valid_utf8(name)).has_extension() ? "" : ending);
    auto path = folder;
    for (const auto part : split(whole, "/\\")) {
        const auto entries = os::list_folder(path);
        auto entry = std::ranges::find(entries, part, &os::FolderEntry::name);
        if (entry == entries.end())
            entry = std::ranges::find_if(
                entries, [&](const os::FolderEntry& one) { return equals_ignoring_case(one.name, part); });
        if (entry == entries.end() && part != "." && part != "..")
            throw Error{Code::file_missing, "There is no {} in {}.", whole, to_text(folder)};
        path /= to_path(entry == entries.end() ? part : entry->name);
    }
    return path;
}

Script::Script(const Path& file) : folder_(file.parent_path()), place_{to_text(file.filename()), 1} {
    read(file, 0);
}

void Script::read(const Path& file, int depth) {
    const auto text = decode_text_file(os::read_file(file));
    Place place{to_text(file.filename()), 1};
    std::size_t last_line = 0;
    bool is_included = false;
    for (std::string_view rest = text; !rest.empty();) {
        const auto before = rest;
        const auto word = take_word(rest);
        if (!word) {
            const auto passed = before.substr(0, before.size() - rest.size());
            place.line += std::ranges::count(passed, '\n') + (passed == "\r" && !rest.starts_with('\n') ? 1 : 0);
        } else if (std::exchange(is_included, equals_ignoring_case(*word, "$include"))) {
            if (depth == max_include_depth) place.fail("the includes nest over {} deep.", max_include_depth);
            if (++includes_ > max_script_includes)
                place.fail("the script passes the limit of {} includes.", max_script_includes);
            read(locate_source(folder_, *word, ""), depth + 1);
        } else if (!is_included) {
            if (words_.size() == max_script_words)
                place.fail("the script passes the limit of {} words.", max_script_words);
            words_.push_back({std::string{*word}, place, std::exchange(last_line, place.line) != place.line});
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
    throw Error{Code::unsupported_version,
                "{} line {}: {}{} is not implemented.",
                place_.file,
                place_.line,
                last_,
                within.empty() ? "" : fmt::format(" in {}", within)};
}

}  // namespace dh::source::compile
