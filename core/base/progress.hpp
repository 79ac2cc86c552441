#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <mutex>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/warnings.hpp"

namespace dh {

struct StepPosition {
    std::string name;
    std::size_t number = 0;  ///< From 1.
    std::size_t count = 0;
};

struct ItemCount {
    std::size_t done = 0;
    std::size_t total = 0;
    std::string item;
};

struct StepTiming {
    std::string step;
    double seconds = 0;
    std::string summary;
};

/// Whoever watches a job. Called from any of the job's threads.
class ProgressListener {
public:
    virtual ~ProgressListener() = default;
    virtual void step_started(const StepPosition& /*step*/) {}
    virtual void items_counted(const StepPosition& /*step*/, const ItemCount& /*items*/) {}
    virtual void step_finished(const StepPosition& /*step*/, std::string_view /*summary*/, double /*seconds*/) {}
    virtual void warned(const Warning& /*warning*/) {}
};

/// A job as its work sees it: steps to announce, warnings to give, and a cancel to obey. Every call that reports
/// progress throws once the job is canceled, so a loop that counts its items is a loop that can be stopped.
class Progress {
public:
    explicit Progress(ProgressListener& listener, std::stop_token stop = {});
    /// For work that nobody watches.
    explicit Progress(std::stop_token stop) : Progress(nobody_, std::move(stop)) {}

    void plan(std::size_t step_count) { step_.count = step_count; }
    void start_step(std::string_view name);
    /// Begins a count within the current step.
    void expect_items(std::size_t total);
    /// Safe from any thread. The listener hears of the first item, the last, and about ten a second between.
    void item_done(std::string_view item = {});
    /// Shows why nothing moves, as a count of no items.
    void waiting_for(std::string_view what);
    /// Shows a line of a tool's output in the same way, about ten a second at most. Safe from any thread.
    void relay(std::string_view line);
    /// Never throws for a cancel: the step's work is done.
    void finish_step(std::string_view summary);
    /// A whole step, whose `work` gives its summary.
    template <class Work>
    void run_step(std::string_view name, Work work) {
        start_step(name);
        finish_step(work());
    }

    [[nodiscard]] Warnings& warnings() { return warnings_; }
    [[nodiscard]] const std::stop_token& stop() const { return stop_; }
    [[nodiscard]] const std::vector<StepTiming>& timings() const { return timings_; }

private:
    using Clock = std::chrono::steady_clock;

    static inline ProgressListener nobody_;

    ProgressListener& listener_;
    std::stop_token stop_;
    Warnings warnings_;
    StepPosition step_;
    Clock::time_point step_start_;
    std::vector<StepTiming> timings_;

    std::size_t total_ = 0;
    std::atomic<std::size_t> done_ = 0;
    std::atomic<Clock::time_point> next_report_;
    std::mutex report_mutex_;
};

}  // namespace dh
