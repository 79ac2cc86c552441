#include "daemon/jobs/subscriptions.hpp"

namespace dh::daemon {

void Subscriptions::follow(std::shared_ptr<const Job> job, std::uint64_t after_seq) {
    // A position that the job has not reached must not hide its final event.
    const auto info = job->info();
    cursors_[info.id] = {std::move(job), std::min(after_seq, info.last_seq)};
}

std::vector<protocol::JobInfo> Subscriptions::follow_all() {
    follow_new_jobs();
    std::vector<protocol::JobInfo> unfinished;
    newest_ = 0;
    for (const auto& job : queue_.after(0)) {
        newest_ = job->id();
        if (auto info = job->info(); !has_ended(info.state)) {
            cursors_.try_emplace(job->id(), Cursor{job});
            unfinished.push_back(std::move(info));
        }
    }
    return unfinished;
}

void Subscriptions::follow_new_jobs() {
    if (!newest_) return;
    for (const auto& job : queue_.after(*newest_)) {
        newest_ = job->id();
        cursors_.try_emplace(job->id(), Cursor{job});
    }
}

std::optional<protocol::Event> Subscriptions::next() {
    follow_new_jobs();
    auto entry = cursors_.upper_bound(last_served_);
    for (auto turns = cursors_.size(); turns > 0; --turns) {
        if (entry == cursors_.end()) entry = cursors_.begin();
        auto& [job, seq] = entry->second;
        if (auto event = job->event_after(seq)) {
            seq = event->seq;
            last_served_ = entry->first;
            return event;
        }
        entry = job->is_over_after(seq) ? cursors_.erase(entry) : std::next(entry);
    }
    return std::nullopt;
}

}  // namespace dh::daemon
