#pragma once

#include <map>

#include "daemon/jobs/job_queue.hpp"

namespace dh::daemon {

/// How far one client has read in the jobs that it follows. It keeps those jobs alive, so a final event reaches the
/// slowest client even after the queue has forgotten its job.
class Subscriptions {
public:
    explicit Subscriptions(const JobQueue& queue) : queue_(queue) {}

    void follow(std::shared_ptr<const Job> job, std::uint64_t after_seq);
    /// Every unfinished job from its start, and every later one. Gives the former.
    std::vector<protocol::JobInfo> follow_all();

    /// The next event to send. Jobs take turns.
    [[nodiscard]] std::optional<protocol::Event> next();

private:
    struct Cursor {
        std::shared_ptr<const Job> job;
        std::uint64_t seq = 0;
    };

    void follow_new_jobs();

    const JobQueue& queue_;
    std::map<protocol::JobId, Cursor> cursors_;
    protocol::JobId last_served_ = 0;
    /// The newest job seen, while following all.
    std::optional<protocol::JobId> newest_;
};

}  // namespace dh::daemon
