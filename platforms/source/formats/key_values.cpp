#include "platforms/source/formats/key_values.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/os/file.hpp"

namespace dh::source {

namespace {

constexpr int max_depth = 64;
constexpr std::uint64_t max_file_size = 16 << 20;

/// `$A || !$B && $C`
bool holds_on_windows(std::string_view condition) {
    const auto symbol_holds = [](std::string_view term) {
        term = trim(term);
        const auto symbol = lower(without_prefix(term, "!"));
        return (symbol == "$win32" || symbol == "$win64" || symbol == "$windows") != term.starts_with('!');
    };
    return std::ranges::any_of(split(condition, "|"), [&](std::string_view alternative) {
        return std::ranges::all_of(split(alternative, "&"), symbol_holds);
    });
}

class Parser {
public:
    Parser(std::string_view text, std::string_view name, Warnings& warnings, Escapes escapes, Includes includes)
        : tokens_(text, escapes), name_(name), warnings_(warnings), includes_(includes) {}

    void parse_block(KeyValue& block, int depth, std::size_t opened_on_line) {
        using enum Token::Kind;
        if (depth > max_depth) throw Error{Code::limit_exceeded, "{} nests deeper than {} blocks.", name_, max_depth};
        block.is_block = true;
        while (tokens_.peek().kind != end) {
            if (tokens_.peek().kind != close) {
                parse_entry(block, depth);
                continue;
            }
            const auto line = tokens_.next().line;
            if (depth > 0) return;
            warnings_.add("unbalancedBraces", name_, "{} has a closing brace too many on line {}.", name_, line);
        }
        if (depth > 0) {
            warnings_.add("unbalancedBraces", name_, "{} never closes the block on line {}.", name_, opened_on_line);
        }
    }

private:
    void parse_entry(KeyValue& block, int depth) {
        using enum Token::Kind;
        KeyValue entry;
        if (tokens_.peek().kind == text) entry.key = tokens_.next().text;
        bool applies = passes_condition();
        if (tokens_.peek().kind == open) {
            parse_block(entry, depth + 1, tokens_.next().line);
        } else if (tokens_.peek().kind == text) {
            entry.value = tokens_.next().text;
            applies = passes_condition() && applies;
        }
        warn_of_slips(entry);
        if (applies) block.children.push_back(std::move(entry));
    }

    /// Each is read without a fault, and not as its author meant.
    void warn_of_slips(const KeyValue& entry) {
        const auto has_decimal_comma = [](std::string_view word) {
            return std::ranges::count(word, ',') == 1 && !word.ends_with(',') && leading_number(word);
        };
        const auto* slip = entry.key.starts_with("“") || entry.value.starts_with("“") ? "curly quotes are no quotes"
                           : entry.names_other_file() && includes_ == Includes::unsupported
                               ? "other files are not included"
                           : entry.key.starts_with('$') && entry.value.contains(',') &&
                                   std::ranges::any_of(split(entry.value, " []{}"), has_decimal_comma)
                               ? "numbers need a point, not a comma"
                               : nullptr;
        if (slip != nullptr)
            warnings_.add("badValue", name_, "{} has {} {}, but {}.", name_, entry.key, entry.value, slip);
    }

    bool passes_condition() {
        return tokens_.peek().kind != Token::Kind::condition || holds_on_windows(tokens_.next().text);
    }

    Tokenizer tokens_;
    std::string_view name_;
    Warnings& warnings_;
    Includes includes_;
};

}  // namespace

const KeyValue* KeyValue::find(std::string_view child_key) const {
    const auto found = std::ranges::find_if(
        children, [&](const KeyValue& child) { return equals_ignoring_case(child.key, child_key); });
    return found == children.end() ? nullptr : &*found;
}

KeyValue* KeyValue::find(std::string_view child_key) {
    return const_cast<KeyValue*>(std::as_const(*this).find(child_key));
}

const std::vector<KeyValue>& KeyValue::block(std::string_view child_key) const {
    static const std::vector<KeyValue> nothing;
    const auto* child = find(child_key);
    return child != nullptr ? child->children : nothing;
}

std::string_view KeyValue::get(std::string_view child_key) const {
    const auto* child = find(child_key);
    return child != nullptr ? child->value : std::string_view{};
}

bool KeyValue::names_other_file() const {
    return equals_ignoring_case(key, "#base") || equals_ignoring_case(key, "#include");
}

KeyValue parse_key_values(std::string_view text, std::string_view name, Warnings& warnings, Escapes escapes,
                          Includes includes) {
    KeyValue root;
    Parser{text, name, warnings, escapes, includes}.parse_block(root, 0, 1);
    return root;
}

KeyValue read_key_values(const archive::StoredFile& file, std::string_view name, Warnings& warnings, Escapes escapes,
                         Includes includes) {
    if (file.size() > max_file_size) {
        throw Error{Code::limit_exceeded, "{} passes the limit of {} MB for a text file.", name, max_file_size >> 20};
    }
    return parse_key_values(read_text(file.head(file.size(), {}), name), name, warnings, escapes, includes);
}

KeyValue read_main_block(const Path& folder, std::string_view file, Warnings& warnings, Escapes escapes) {
    KeyValue main_block;
    const auto path = os::find_ignoring_case(folder, file);
    if (!path) return main_block;
    const auto name = fmt::format("{}/{}", to_text(folder.filename()), file);
    warnings.attempt("settingsUnreadable", name, [&] {
        const archive::Blob bytes{archive::Blob::of_file(*path, name).head(max_file_size + 1), name};
        auto root = read_key_values(archive::StoredFile{bytes}, name, warnings, escapes);
        const auto block = std::ranges::find_if(root.children, &KeyValue::is_block);
        if (block != root.children.end()) main_block = std::move(*block);
    });
    return main_block;
}

}  // namespace dh::source
