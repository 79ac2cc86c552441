#include "core/base/parallel.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <utility>

namespace dh {

namespace {

thread_local bool is_in_item = false;

class InItem {
public:
    InItem() = default;
    InItem(const InItem&) = delete;
    InItem& operator=(const InItem&) = delete;
    ~InItem() { is_in_item = was_in_item_; }

private:
    bool was_in_item_ = std::exchange(is_in_item, true);
};

}  // namespace

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
    if (count == 1) {
        body(0);
        return;
    }
    // A bound context would end this loop early, in silence, when a sibling of the caller fails.
    tbb::task_group_context context{tbb::task_group_context::isolated};
    const auto run = [&] {
        tbb::parallel_for(
            std::size_t{0}, count,
            [&](std::size_t index) {
                const InItem in_item;
                body(index);
            },
            context);
    };
    // A thread that waits for the outermost loop is free to help with the inner ones of the others.
    is_in_item ? tbb::this_task_arena::isolate(run) : run();
}

void parallel_in_order(std::size_t count, const std::function<std::function<void()>(std::size_t)>& prepare) {
    using Finish = std::function<void()>;
    using enum tbb::filter_mode;
    std::size_t next = 0;
    const auto take = [&](tbb::flow_control& control) {
        if (next == count) control.stop();
        return next++;
    };
    const auto stages = tbb::make_filter<void, std::size_t>(serial_in_order, take) &
                        tbb::make_filter<std::size_t, Finish>(parallel,
                                                              [&](std::size_t index) {
                                                                  const InItem in_item;
                                                                  return prepare(index);
                                                              }) &
                        tbb::make_filter<Finish, void>(serial_in_order, [](const Finish& finish) {
                            const InItem in_item;
                            finish();
                        });
    tbb::task_group_context context{tbb::task_group_context::isolated};
    const std::size_t in_flight = 2ULL * tbb::this_task_arena::max_concurrency();
    tbb::this_task_arena::isolate([&] { tbb::parallel_pipeline(in_flight, stages, context); });
}

void in_parallel(std::initializer_list<std::function<void()>> tasks) {
    parallel_for(tasks.size(), [&](std::size_t index) { tasks.begin()[index](); });
}

void run_in_arena(int threads, const std::function<void()>& work) {
    const int cores = tbb::info::default_concurrency();
    tbb::task_arena{threads == 0 ? cores : std::min(threads, cores)}.execute(work);
}

}  // namespace dh
