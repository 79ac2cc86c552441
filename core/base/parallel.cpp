#include "core/base/parallel.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

namespace dh {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
    if (count == 1) {
        body(0);
        return;
    }
    // A bound context would end this loop early, in silence, when a sibling of the caller fails.
    tbb::task_group_context context{tbb::task_group_context::isolated};
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, body, context); });
}

void in_parallel(std::initializer_list<std::function<void()>> tasks) {
    parallel_for(tasks.size(), [&](std::size_t index) { tasks.begin()[index](); });
}

void run_in_arena(int threads, const std::function<void()>& work) {
    const int cores = tbb::info::default_concurrency();
    tbb::task_arena{threads == 0 ? cores : std::min(threads, cores)}.execute(work);
}

}  // namespace dh
