#include "daemon/jobs/subscriptions.hpp"
#include "tests/support/checks.hpp"

namespace dh::daemon {
namespace {

using namespace test;

using protocol::EventType;
using protocol::JobState;

JobQueue::Work doing(std::function<void(Progress&)> work) {
    return [work = std::move(work)](Progress& progress) {
        work(progress);
        return nullptr;
    };
}

const auto nothing = doing([](Progress&) {});
const auto until_canceled = doing([](Progress& progress) {
    for (;; std::this_thread::yield()) throw_if_canceled(progress.stop());
});

JobState wait_for(const Job& job, bool (*is_reached)(JobState) = protocol::has_ended) {
    while (!is_reached(job.info().state)) std::this_thread::yield();
    return job.info().state;
}

bool has_started(JobState state) {
    return state != JobState::queued;
}

TEST_CASE("jobs wait their turn, and a waiting one is canceled at once") {
    JobQueue queue{{.running = 1, .queued = 2}, {}};
    const auto running = queue.submit("m", "", until_canceled);
    wait_for(*running, has_started);
    const auto skipped = queue.submit("m", "", nothing);
    const auto last = queue.submit("m", "", nothing);
    CHECK(queue.load().queued == 2);
    CHECK_ERROR(queue.submit("m", "", nothing), "queue-full");

    queue.cancel(skipped->id());
    CHECK(skipped->info().state == JobState::canceled);
    CHECK(last->info().state == JobState::queued);
    queue.cancel(running->id());
    CHECK(wait_for(*running) == JobState::canceled);
    CHECK(wait_for(*last) == JobState::succeeded);

    queue.cancel(last->id());
    for (const auto& job : {running, skipped, last}) CHECK(job->events_after(0).size() == 1);
}

TEST_CASE("short of memory, jobs run one at a time") {
    for (const auto memory : {std::uint64_t{1}, UINT64_MAX}) {
        JobQueue queue{{.running = 2, .memory_for_each = memory}, {}};
        const auto first = queue.submit("m", "", until_canceled);
        const auto second = queue.submit("m", "", nothing);
        wait_for(*first, has_started);
        if (memory == UINT64_MAX) {
            std::this_thread::sleep_for(std::chrono::milliseconds{50});
            CHECK(second->info().state == JobState::queued);
            queue.cancel(first->id());
        }
        CHECK(wait_for(*second) == JobState::succeeded);
    }
}

TEST_CASE("a job that throws anything fails alone") {
    JobQueue queue{{.running = 1}, {}};
    const auto failing = queue.submit("m", "", doing([](Progress&) { throw std::out_of_range{"oops"}; }));
    CHECK(wait_for(*queue.submit("m", "", nothing)) == JobState::succeeded);
    CHECK(must(failing->info().error).code == "internal");
}

TEST_CASE("history is bounded, but a subscriber still gets its final event") {
    JobQueue queue{{.running = 1, .remembered = 3}, {}};
    Subscriptions subscriptions{queue};
    subscriptions.follow(queue.submit("m", "", nothing), 0);
    for (int job = 0; job < 5; ++job) wait_for(*queue.submit("m", "", nothing));

    CHECK(queue.after(0).size() == 3);
    CHECK_ERROR(queue.get(1), "ended long ago");
    CHECK_ERROR(queue.get(7), "no job 7");
    CHECK(must(subscriptions.next()).state == JobState::succeeded);
    CHECK_FALSE(subscriptions.next());
}

TEST_CASE("a slow reader gets the latest count and the first warnings, not a backlog") {
    Job job{1, "m", "", [] {}};
    job.step_started({"step", 1, 1});
    for (std::size_t done = 1; done <= 5000; ++done) job.items_counted({"step", 1, 1}, {done, 5000});
    for (int warning = 0; warning < 5000; ++warning) job.warned({"code"});
    job.succeed(nullptr);

    const auto events = job.events_after(0);
    REQUIRE(events.size() == 204);
    CHECK(must(events[1].items).done == 5000);
    CHECK(must(events[202].warning).code == "moreWarnings");
    CHECK(events.back().type == EventType::final);
    CHECK(must(job.event_after(17)).seq == 5001);
}

TEST_CASE("following all means the unfinished jobs and the future ones") {
    JobQueue queue{{}, {}};
    wait_for(*queue.submit("m", "", nothing));
    const auto running = queue.submit("m", "", until_canceled);
    Subscriptions subscriptions{queue};
    CHECK(subscriptions.follow_all().size() == 1);

    wait_for(*queue.submit("m", "", nothing));
    CHECK(must(subscriptions.next()).job == 3);
    queue.close();
    wait_for(*running);
    CHECK(must(subscriptions.next()).job == 2);
    CHECK_FALSE(subscriptions.next());
    CHECK_ERROR(queue.submit("m", "", nothing), "stopping");
}

}  // namespace
}  // namespace dh::daemon
