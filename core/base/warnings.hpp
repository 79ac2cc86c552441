#pragma once

#include <atomic>
#include <compare>
#include <functional>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.hpp"

namespace dh {

struct Warning {
    std::string code;     ///< A stable camelCase name for the kind (docs/import.md).
    std::string subject;  ///< The asset or file it is about.
    std::string message;

    std::strong_ordering operator<=>(const Warning&) const = default;
};

/// Collects what a job skipped or guessed, each thing once, from any thread.
class Warnings {
public:
    explicit Warnings(std::function<void(const Warning&)> listener = {}) : listener_(std::move(listener)) {}

    template <class... Args>
    void add(std::string_view code, std::string_view subject, fmt::format_string<Args...> format, Args&&... args) {
        record(code, subject, fmt::format(format, std::forward<Args>(args)...));
    }

    /// Runs `work` on one asset and says whether it finished. Its failure becomes a warning, unless it is one that
    /// concerns the whole job.
    template <class Work>
    bool attempt(std::string_view code, std::string_view subject, Work&& work) {
        try {
            std::forward<Work>(work)();
            return true;
        } catch (const Error& error) {
            if (concerns_whole_job(error.code())) throw;
            if (error.code() == Code::file_unreadable) may_pass_ = true;
            record(code, subject, error.what());
            return false;
        }
    }

    /// An input that changes takes many assets with it, and what is left must not replace a good earlier import.
    [[nodiscard]] static bool concerns_whole_job(Code code) {
        return code == Code::canceled || code == Code::output_failed || code == Code::file_changed;
    }

    /// Adds those of `other`, and says how many it has.
    std::size_t take_all(const Warnings& other);

    /// Whether an attempt failed for a reason that may be gone next time, such as another program's lock.
    [[nodiscard]] bool may_pass() const { return may_pass_; }

    /// Sorted, so that the order in which threads ran does not show.
    [[nodiscard]] std::vector<Warning> all() const;
    [[nodiscard]] std::vector<std::string> subjects_of(std::string_view code) const;

private:
    void record(std::string_view code, std::string_view subject, std::string_view message);

    std::function<void(const Warning&)> listener_;
    mutable std::mutex mutex_;
    std::set<Warning> warnings_;
    std::atomic<bool> may_pass_ = false;
};

}  // namespace dh
