#pragma once

#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "core/base/progress.hpp"
#include "tests/support/files.hpp"

/// A test on real files, which is skipped without `DH_CORPUS`.
#define CORPUS_TEST(name) TEST_CASE((name) * doctest::skip(!dh::test::corpus()))

namespace dh::test {

/// `<code>: <message>` of what `work` throws.
template <class Work>
[[nodiscard]] std::string error_of(Work work) {
    try {
        static_cast<void>(work());
    } catch (const Error& error) {
        return fmt::format("{}: {}", name_of(error.code()), error.what());
    }
    return "no error";
}

#define CHECK_ERROR(expression, part) \
    CHECK(doctest::String{dh::test::error_of([&] { return expression; }).c_str()} == doctest::Contains(part))

/// The value that an optional must hold.
template <class T>
[[nodiscard]] T must(std::optional<T> optional) {
    if (!optional) throw std::logic_error{"an expected value is absent"};
    return std::move(*optional);
}

[[nodiscard]] inline bool is_near(const auto& left, const auto& right, float tolerance = 1e-3F) {
    return length(left - right) < tolerance;
}

/// A job that nobody watches.
struct Unwatched {
    ProgressListener listener;
    std::stop_source stop;
    Progress progress{listener, stop.get_token()};

    [[nodiscard]] std::vector<std::string> warned(std::string_view code) {
        return progress.warnings().subjects_of(code);
    }
};

/// Does something as a job reaches a step.
class AtStep : public ProgressListener {
public:
    AtStep(std::string step, std::function<void()> action) : step_(std::move(step)), action_(std::move(action)) {}

    void step_started(const StepPosition& step) override {
        if (step.name == step_) action_();
    }

private:
    std::string step_;
    std::function<void()> action_;
};

using Strings = std::vector<std::string>;

}  // namespace dh::test
