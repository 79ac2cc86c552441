#include "platforms/source/compile/qc/flex_rule.hpp"

#include <bit>

namespace dh::source::compile {

namespace {

using Kind = studio::FlexOperation::Kind;

class RuleParser {
public:
    RuleParser(std::string_view text, const Description& model, const Place& place)
        : rest_(text), model_(model), place_(place) {}

    std::vector<studio::FlexOperation> parse() && {
        sum();
        if (!trim(rest_).empty()) place_.fail("the rule cannot be read from \"{}\" on.", trim(rest_));
        return std::move(operations_);
    }

private:
    bool accept(char sign) {
        rest_ = trim(rest_);
        if (!rest_.starts_with(sign)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    void expect(char sign) {
        if (!accept(sign)) place_.fail("the rule lacks a {}.", sign);
    }

    void sum() {
        product();
        for (bool adds = false; (adds = accept('+')) || accept('-');) {
            product();
            operations_.push_back({adds ? Kind::add : Kind::subtract});
        }
    }

    void product() {
        factor();
        for (bool multiplies = false; (multiplies = accept('*')) || accept('/');) {
            factor();
            operations_.push_back({multiplies ? Kind::multiply : Kind::divide});
        }
    }

    void factor() {
        // The engine works a rule out on a stack of this many.
        constexpr int max_depth = 32;
        if (++depth_ > max_depth / 2) place_.fail("the rule nests too deeply.");
        if (accept('-')) {
            factor();
            operations_.push_back({Kind::negate});
        } else if (accept('(')) {
            sum();
            expect(')');
        } else {
            operand();
        }
        --depth_;
    }

    void operand() {
        const bool is_flex = accept('%');
        const auto word = rest_.substr(0, rest_.find_first_of(" +-*/(),"));
        rest_.remove_prefix(word.size());
        const auto index = is_flex ? index_named(model_.flex_names, word, std::identity{})
                                   : index_named(model_.controllers, word, &FlexController::name);
        if (index) {
            operations_.push_back({is_flex ? Kind::flex : Kind::controller, *index});
        } else if (const auto number = leading_number(word); number && !is_flex) {
            operations_.push_back({Kind::constant, std::bit_cast<std::int32_t>(static_cast<float>(*number))});
        } else if (is_one_of(lower(word), {"min", "max"})) {
            for (const char sign : {'(', ','}) {
                expect(sign);
                sum();
            }
            expect(')');
            operations_.push_back({lower(word) == "min" ? Kind::least : Kind::most});
        } else {
            place_.fail("there is no {} \"{}\" before it.", is_flex ? "flex" : "flex controller", word);
        }
    }

    std::string_view rest_;
    const Description& model_;
    const Place& place_;
    std::vector<studio::FlexOperation> operations_;
    int depth_ = 0;
};

}  // namespace

std::vector<studio::FlexOperation> parse_flex_rule(std::string_view text, const Description& model,
                                                   const Place& place) {
    return RuleParser{text, model, place}.parse();
}

}  // namespace dh::source::compile
