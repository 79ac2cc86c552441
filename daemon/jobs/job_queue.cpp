#include "daemon/jobs/job_queue.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/json.hpp"
#include "core/os/process.hpp"

namespace dh::daemon {

namespace {

constexpr std::size_t values_of_a_large_result = 10'000;
constexpr std::size_t remembered_large_results = 2;

std::size_t count_values(const Json& json) {
    return json.is_structured()
               ? std::transform_reduce(json.begin(), json.end(), std::size_t{1}, std::plus{}, count_values)
               : 1;
}

}  // namespace

JobQueue::~JobQueue() {
    close();
    threads_.clear();
}

void JobQueue::on_change(std::function<void()> listener) {
    const std::scoped_lock lock{listener_mutex_};
    listener_ = std::move(listener);
}

void JobQueue::notify() const {
    const std::scoped_lock lock{listener_mutex_};
    if (listener_) listener_();
}

std::shared_ptr<const Job> JobQueue::submit(std::string method, std::string title, Work work) {
    const std::scoped_lock lock{mutex_};
    if (closed_) throw Error{Code::daemon_unreachable, "The daemon is stopping, and takes no more jobs."};
    if (waiting_.size() >= limits_.queued) {
        throw Error{Code::queue_full, "{} jobs are already waiting, which is the limit.", waiting_.size()};
    }
    log_.info(fmt::format("job {}: {} {}", last_id_ + 1, method, title));
    auto job = std::make_shared<Job>(++last_id_, std::move(method), std::move(title), [this] { notify(); });
    jobs_[job->id()] = job;
    waiting_.push_back({job, std::move(work)});
    if (threads_.size() < std::min(limits_.running, running_ + waiting_.size()))
        threads_.emplace_back([this] { serve(); });
    may_start_.notify_one();
    notify();
    return job;
}

bool JobQueue::has_room() const {
    return running_ == 0 || os::available_memory() / (running_ + 1) >= limits_.memory_for_each;
}

void JobQueue::serve() {
    while (true) {
        std::unique_lock lock{mutex_};
        may_start_.wait(lock, [this] { return closed_ || (!waiting_.empty() && has_room()); });
        if (waiting_.empty()) return;
        const auto next = std::move(waiting_.front());
        waiting_.pop_front();
        ++running_;
        next.job->start();
        lock.unlock();
        run(*next.job, next.work);
    }
}

void JobQueue::run(Job& job, const Work& work) {
    std::shared_ptr<const Json> result;
    std::optional<Error> error;
    try {
        Progress progress{job, job.stop_token()};
        result = work(progress);
    } catch (const std::exception& exception) {
        error = as_error(exception);
    }

    const bool is_large = result && count_values(*result) > values_of_a_large_result;
    // Under the lock, so that whoever hears of the end also finds the load lighter.
    const std::scoped_lock lock{mutex_};
    --running_;
    may_start_.notify_all();
    if (error) {
        job.fail(*error);
    } else {
        job.succeed(std::move(result));
    }
    remember(job);
    if (is_large) large_.push_back(job.id());
    for (; large_.size() > remembered_large_results; large_.pop_front()) jobs_.erase(large_.front());
}

void JobQueue::remember(const Job& job) {
    const auto info = job.info();
    log_.info(fmt::format("job {}: {} after {:.3f} s. {}", info.id, name_of(info.state), info.seconds,
                          info.error ? info.error->message : ""));
    ended_.push_back(info.id);
    for (; ended_.size() > limits_.remembered; ended_.pop_front()) jobs_.erase(ended_.front());
}

void JobQueue::cancel_locked(Job& job) {
    job.request_stop();
    if (std::erase_if(waiting_, [&](const Waiting& entry) { return entry.job.get() == &job; }) == 0) return;
    job.fail(Error{Code::canceled, "The job was canceled before it started."});
    remember(job);
}

void JobQueue::cancel(protocol::JobId id) {
    const std::scoped_lock lock{mutex_};
    const auto job = find(id);
    cancel_locked(*job);
}

void JobQueue::close() {
    const std::scoped_lock lock{mutex_};
    closed_ = true;
    // A copy, since each job that ends can push an old one out.
    for (const auto& [id, job] : std::map{jobs_}) cancel_locked(*job);
    may_start_.notify_all();
    notify();
}

bool JobQueue::is_closed() const {
    const std::scoped_lock lock{mutex_};
    return closed_;
}

JobQueue::Load JobQueue::load() const {
    const std::scoped_lock lock{mutex_};
    return {running_, waiting_.size()};
}

const std::shared_ptr<Job>& JobQueue::find(protocol::JobId id) const {
    const auto found = jobs_.find(id);
    if (found != jobs_.end()) return found->second;
    if (id == 0 || id > last_id_) throw Error{Code::job_not_found, "This daemon has had no job {}.", id};
    throw Error{Code::job_not_found, "Job {} ended long ago; only the last {} are kept, and {} with a large result.",
                id, limits_.remembered, remembered_large_results};
}

std::shared_ptr<const Job> JobQueue::get(protocol::JobId id) const {
    const std::scoped_lock lock{mutex_};
    return find(id);
}

std::vector<std::shared_ptr<const Job>> JobQueue::after(protocol::JobId id) const {
    const std::scoped_lock lock{mutex_};
    std::vector<std::shared_ptr<const Job>> jobs;
    for (auto entry = jobs_.upper_bound(id); entry != jobs_.end(); ++entry) jobs.push_back(entry->second);
    return jobs;
}

}  // namespace dh::daemon
