#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <memory>
#include <thread>

#include "daemon/jobs/job.hpp"
#include "daemon/log.hpp"

namespace dh::daemon {

struct JobLimits {
    std::size_t running = 2;
    std::size_t queued = 4096;
    std::size_t remembered = 100;  ///< Of those that have ended.
    /// A job starts beside others only while this much is free for each, since none can tell what it will need.
    std::uint64_t memory_for_each = 1ULL << 30;
};

/// Runs jobs in the order they came, a bounded number at once, each on a thread that then joins a TBB arena. A job
/// belongs to no client. Safe from any thread, and no call waits for a job.
class JobQueue {
public:
    using Work = std::function<std::shared_ptr<const Json>(Progress&)>;

    struct Load {
        std::size_t running = 0;
        std::size_t queued = 0;

        [[nodiscard]] std::size_t unfinished() const { return running + queued; }
    };

    JobQueue(JobLimits limits, Log log) : limits_(limits), log_(std::move(log)) {}
    JobQueue(const JobQueue&) = delete;
    JobQueue& operator=(const JobQueue&) = delete;
    /// Cancels everything, and waits.
    ~JobQueue();

    /// `listener` hears, on any thread, that there may be a new event or a new load. It must not call back.
    void on_change(std::function<void()> listener);

    std::shared_ptr<const Job> submit(std::string method, std::string title, Work work);
    /// A queued job ends at once, a running one at its next check, and one that has ended stays as it is.
    void cancel(protocol::JobId id);
    /// Cancels everything and takes no more.
    void close();
    [[nodiscard]] bool is_closed() const;

    [[nodiscard]] Load load() const;
    /// Throws `job_not_found`.
    [[nodiscard]] std::shared_ptr<const Job> get(protocol::JobId id) const;
    /// The jobs still known with a greater id, oldest first.
    [[nodiscard]] std::vector<std::shared_ptr<const Job>> after(protocol::JobId id) const;

private:
    struct Waiting {
        std::shared_ptr<Job> job;
        Work work;
    };

    [[nodiscard]] bool has_room() const;
    void serve();
    void run(Job& job, const Work& work);
    void cancel_locked(Job& job);
    void remember(const Job& job);
    [[nodiscard]] const std::shared_ptr<Job>& find(protocol::JobId id) const;
    void notify() const;

    const JobLimits limits_;
    const Log log_;

    mutable std::mutex listener_mutex_;
    std::function<void()> listener_;

    mutable std::mutex mutex_;
    std::condition_variable may_start_;
    protocol::JobId last_id_ = 0;
    std::map<protocol::JobId, std::shared_ptr<Job>> jobs_;
    std::deque<Waiting> waiting_;
    std::deque<protocol::JobId> ended_;
    /// Those of them whose results take much memory.
    std::deque<protocol::JobId> large_;
    std::size_t running_ = 0;
    bool closed_ = false;
    std::vector<std::jthread> threads_;
};

}  // namespace dh::daemon
