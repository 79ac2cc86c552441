#include "daemon/jobs/job.hpp"

#include <algorithm>

namespace dh::daemon {

using protocol::Event;
using protocol::EventType;
using protocol::JobState;

namespace {
constexpr std::size_t max_warning_events = 200;
}

Job::Job(protocol::JobId id, std::string method, std::string title, std::function<void()> on_change)
    : id_(id), on_change_(std::move(on_change)), info_{id, std::move(method), std::move(title)} {}

double Job::seconds_running() const {
    return started_ ? std::chrono::duration<double>(std::chrono::steady_clock::now() - *started_).count() : 0;
}

protocol::JobInfo Job::info() const {
    const std::scoped_lock lock{mutex_};
    auto info = info_;
    if (info.state == JobState::running) info.seconds = seconds_running();
    return info;
}

std::vector<Event> Job::events_after(std::uint64_t seq) const {
    const std::scoped_lock lock{mutex_};
    return {std::ranges::upper_bound(events_, seq, {}, &Event::seq), events_.end()};
}

std::optional<Event> Job::event_after(std::uint64_t seq) const {
    const std::scoped_lock lock{mutex_};
    const auto next = std::ranges::upper_bound(events_, seq, {}, &Event::seq);
    return next == events_.end() ? std::nullopt : std::optional{*next};
}

bool Job::is_over_after(std::uint64_t seq) const {
    const std::scoped_lock lock{mutex_};
    return has_ended(info_.state) && seq >= info_.last_seq;
}

void Job::start() {
    const std::scoped_lock lock{mutex_};
    info_.state = JobState::running;
    started_ = std::chrono::steady_clock::now();
}

void Job::succeed(std::shared_ptr<const Json> result) {
    append({.type = EventType::final, .state = JobState::succeeded, .result = std::move(result)});
}

void Job::fail(const Error& error) {
    append({.type = EventType::final,
            .state = error.code() == Code::canceled ? JobState::canceled : JobState::failed,
            .error = protocol::failure_of(error)});
}

void Job::step_started(const StepPosition& step) {
    append({.type = EventType::step, .step = step});
}

void Job::items_counted(const StepPosition& step, const ItemCount& items) {
    append({.type = EventType::items, .step = step, .items = items});
}

void Job::step_finished(const StepPosition& step, std::string_view summary, double seconds) {
    append({.type = EventType::summary, .step = step, .summary = std::string{summary}, .seconds = seconds});
}

void Job::warned(const Warning& warning) {
    std::unique_lock lock{mutex_};
    const auto earlier = warning_count_++;
    lock.unlock();
    if (earlier > max_warning_events) return;
    const Warning rest{"moreWarnings", "", "There are more warnings than are sent; the report has them all."};
    append({.type = EventType::warning, .warning = earlier < max_warning_events ? warning : rest});
}

void Job::append(Event event) {
    {
        const std::scoped_lock lock{mutex_};
        event.job = id_;
        event.seq = ++info_.last_seq;
        if (event.step) info_.step = event.step;
        if (event.state) {
            event.seconds = info_.seconds = seconds_running();
            info_.state = *event.state;
            info_.step.reset();
            info_.result = event.result;
            info_.error = event.error;
        }
        if (event.type == EventType::items && !events_.empty() && events_.back().type == EventType::items)
            events_.pop_back();
        events_.push_back(std::move(event));
    }
    on_change_();
}

}  // namespace dh::daemon
