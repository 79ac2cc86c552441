#pragma once

#include <vector>

#include "protocol/events.hpp"

/// The parameters and results of the methods about jobs.
namespace dh::protocol {

struct JobRef {
    JobId job = 0;
};

constexpr auto fields(Of<JobRef> /*tag*/) {
    return std::tuple{Field{&JobRef::job, {"job", "The job's id.", Use::argument}}};
}

struct JobInfo {
    JobId id = 0;
    std::string method;
    std::string title;
    JobState state = JobState::queued;
    double seconds = 0;
    std::uint64_t last_seq = 0;
    std::optional<StepPosition> step;
    std::shared_ptr<const Json> result;
    std::optional<Failure> error;
};

constexpr auto fields(Of<JobInfo> /*tag*/) {
    using S = JobInfo;
    return std::tuple{
        Field{&S::id, {"id"}},
        Field{&S::method, {"method"}},
        Field{&S::title, {"title", "What it works on."}},
        Field{&S::state, {"state"}},
        Field{&S::seconds, {"seconds", "How long it has run."}},
        Field{&S::last_seq, {"lastSeq", "The number of its latest event."}},
        Field{&S::step, {"step", "The step that a running job is in."}},
        Field{&S::result, {"result"}},
        Field{&S::error, {"error"}},
    };
}

struct JobList {
    std::vector<JobInfo> jobs;
};

constexpr auto fields(Of<JobList> /*tag*/) {
    return std::tuple{Field{&JobList::jobs, {"jobs", "Oldest first."}}};
}

struct ProgressQuery {
    JobId job = 0;
    std::uint64_t after = 0;
};

constexpr auto fields(Of<ProgressQuery> /*tag*/) {
    return std::tuple{Field{&ProgressQuery::job, {"job", "The job's id.", Use::argument}},
                      Field{&ProgressQuery::after, {"after", "The seq of the last event already seen."}}};
}

struct JobProgress {
    JobInfo job;
    std::vector<Event> events;
};

constexpr auto fields(Of<JobProgress> /*tag*/) {
    return std::tuple{Field{&JobProgress::job, {"job"}}, Field{&JobProgress::events, {"events"}}};
}

struct Subscription {
    std::optional<JobId> job;
    std::uint64_t after = 0;
    bool all = false;
};

constexpr auto fields(Of<Subscription> /*tag*/) {
    using S = Subscription;
    return std::tuple{Field{&S::job, {"job", "The job to follow.", Use::optional_argument}},
                      Field{&S::after, {"after", "The seq of the last event already seen."}},
                      Field{&S::all, {"all", "Follow every unfinished and future job instead."}}};
}

}  // namespace dh::protocol
