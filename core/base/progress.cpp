#include "core/base/progress.hpp"

#include "core/base/text.hpp"

namespace dh {

namespace {
constexpr std::chrono::milliseconds report_interval{100};
}

Progress::Progress(ProgressListener& listener, std::stop_token stop)
    : listener_(listener),
      stop_(std::move(stop)),
      warnings_([&listener](const Warning& warning) { listener.warned(warning); }) {}

void Progress::start_step(std::string_view name) {
    throw_if_canceled(stop_);
    const std::scoped_lock lock{report_mutex_};
    step_.name = name;
    ++step_.number;
    step_start_ = Clock::now();
    listener_.step_started(step_);
}

void Progress::expect_items(std::size_t total) {
    throw_if_canceled(stop_);
    total_ = total;
    done_ = 0;
    next_report_ = Clock::time_point{};
}

void Progress::item_done(std::string_view item) {
    throw_if_canceled(stop_);
    const bool last = ++done_ == total_;
    const auto now = Clock::now();
    if (!last && now < next_report_.load()) return;

    // The count is read under the lock, so that it never runs backwards.
    const std::scoped_lock lock{report_mutex_};
    if (!last && now < next_report_.load()) return;
    next_report_ = now + report_interval;
    listener_.items_counted(step_, {done_, total_, valid_utf8(item)});
}

void Progress::waiting_for(std::string_view what) {
    listener_.items_counted(step_, {0, 0, "waiting for " + valid_utf8(what)});
}

void Progress::relay(std::string_view line) {
    const std::scoped_lock lock{report_mutex_};
    if (Clock::now() < next_report_.load()) return;
    next_report_ = Clock::now() + report_interval;
    listener_.items_counted(step_, {0, 0, printable(line)});
}

void Progress::finish_step(std::string_view summary) {
    const double seconds = std::chrono::duration<double>(Clock::now() - step_start_).count();
    timings_.push_back({step_.name, seconds, valid_utf8(summary)});
    listener_.step_finished(step_, timings_.back().summary, seconds);
}

}  // namespace dh
