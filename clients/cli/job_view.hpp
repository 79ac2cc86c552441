#pragma once

#include <map>
#include <string>

#include "clients/cli/console.hpp"
#include "protocol/events.hpp"

namespace dh::cli {

enum class ProgressStyle : bool {
    /// A bar on a terminal, and a line for each finished step.
    for_people,
    /// The `progress` and `summary` lines of `--progress`.
    for_programs,
};

/// Shows a job's events, up to its final one.
class JobView {
public:
    JobView(Console& console, ProgressStyle style, std::string prefix = {})
        : console_(console), style_(style), prefix_(std::move(prefix)) {}

    void show(const protocol::Event& event);

private:
    void show_position(const StepPosition& step, const std::optional<ItemCount>& items);
    void show_summary(const StepPosition& step, std::string_view summary, double seconds);
    void show_warning(const Warning& warning);
    void print_for_programs(std::string_view line);

    Console& console_;
    ProgressStyle style_;
    std::string prefix_;
    std::map<std::string, std::size_t> warning_counts_;
};

}  // namespace dh::cli
