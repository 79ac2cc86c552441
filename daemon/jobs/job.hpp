#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <stop_token>
#include <vector>

#include "core/base/progress.hpp"
#include "protocol/jobs.hpp"

namespace dh::daemon {

/// A job's state and the log of its events, safe from any thread.
///
/// Nothing is pushed to clients: each reads the log from its own position. The log stays short, because an item count
/// replaces the one just before it and only the first warnings are kept, so a slow client costs nothing.
class Job final : public ProgressListener {
public:
    Job(protocol::JobId id, std::string method, std::string title, std::function<void()> on_change);

    [[nodiscard]] protocol::JobId id() const { return id_; }
    [[nodiscard]] protocol::JobInfo info() const;
    [[nodiscard]] std::vector<protocol::Event> events_after(std::uint64_t seq) const;
    [[nodiscard]] std::optional<protocol::Event> event_after(std::uint64_t seq) const;
    /// Whether no event will ever follow `seq`.
    [[nodiscard]] bool is_over_after(std::uint64_t seq) const;

    [[nodiscard]] std::stop_token stop_token() const { return stop_.get_token(); }
    void request_stop() { stop_.request_stop(); }

    void start();
    /// Exactly one of these is called, once.
    void succeed(std::shared_ptr<const Json> result);
    void fail(const Error& error);

    void step_started(const StepPosition& step) override;
    void items_counted(const StepPosition& step, const ItemCount& items) override;
    void step_finished(const StepPosition& step, std::string_view summary, double seconds) override;
    void warned(const Warning& warning) override;

private:
    void append(protocol::Event event);
    [[nodiscard]] double seconds_running() const;

    const protocol::JobId id_;
    const std::function<void()> on_change_;
    std::stop_source stop_;

    mutable std::mutex mutex_;
    protocol::JobInfo info_;
    std::optional<std::chrono::steady_clock::time_point> started_;
    std::vector<protocol::Event> events_;
    std::size_t warning_count_ = 0;
};

}  // namespace dh::daemon
