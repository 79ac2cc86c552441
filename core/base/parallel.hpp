#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>

namespace dh {

/// Calls `body` for each index below `count`, on the threads of the caller's arena, and rethrows the first failure.
/// Loops may nest. A thread that waits for an inner loop starts no other outer item, so at most one item a thread is
/// in memory.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body);

/// The same, and then runs what each `prepare` gave, one at a time and in order. Only a few are waiting at any time.
void parallel_in_order(std::size_t count, const std::function<std::function<void()>(std::size_t)>& prepare);

void in_parallel(std::initializer_list<std::function<void()>> tasks);

/// Runs `work` on the calling thread, in an arena of `threads` threads, or of every core when that is 0. All arenas
/// share one pool of workers, so a job that waits for a lock keeps none of them.
void run_in_arena(int threads, const std::function<void()>& work);

}  // namespace dh
