#pragma once

#include <deque>
#include <functional>
#include <string>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/geometry/math.hpp"

namespace dh::source::compile {

/// Where in a script something was said.
struct Place {
    std::string file;
    std::size_t line = 0;

    template <Code Kind = Code::file_damaged, class... Args>
    [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
        throw Error{Kind, "{} line {}: {}", file, line, fmt::format(format, std::forward<Args>(args)...)};
    }
};

/// The words of a QC or a VRD, with what it includes in place. A line's end matters to it.
class Script {
public:
    explicit Script(const Path& file);

    /// A file that it names, found in any letter case. `ending` is added to a name without one.
    [[nodiscard]] Path locate(std::string_view name, std::string_view ending) const;
    /// Of the last word that was taken.
    [[nodiscard]] const Place& place() const { return place_; }
    [[nodiscard]] bool at_end() const { return words_.empty(); }
    [[nodiscard]] bool has_more_on_line() const {
        return !at_end() && !words_.front().starts_line && words_.front().text != "}";
    }

    /// From any line, in lower case.
    [[nodiscard]] std::string keyword() { return lower(take()); }
    std::string take();
    /// These are from the same line.
    std::string word();
    [[nodiscard]] float number();
    [[nodiscard]] int whole();
    [[nodiscard]] Vec3 vector();
    /// Takes the next word if it is `keyword`.
    bool accept(std::string_view keyword);
    void expect(std::string_view keyword);

    /// Calls `option(keyword)` for the rest of the line and for what is in the braces that may follow.
    void for_each_option(const std::function<void(const std::string&)>& option);
    /// The last word as it was written.
    [[nodiscard]] const std::string& last() const { return last_; }
    [[noreturn]] void refuse(std::string_view within) const;

private:
    struct Word {
        std::string text;
        Place place;
        bool starts_line = false;
    };

    void read(const Path& file, int depth);

    Path folder_;
    std::deque<Word> words_;
    int includes_ = 0;
    Place place_;
    std::string last_;
};

}  // namespace dh::source::compile
