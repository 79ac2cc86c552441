#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "core/base/progress.hpp"
#include "core/os/child.hpp"

namespace dh::os {

/// Runs other programs, a bounded number at once.
class ToolPool {
public:
    /// An export runs three side by side.
    ToolPool() : ToolPool(std::max(3U, std::thread::hardware_concurrency() / 2)) {}
    explicit ToolPool(unsigned size) : free_places_(size) {}

    /// Waits for a place, and then for the program, whose exit code it gives: nothing if it was ended at `limit`.
    /// Each line that it prints goes to `hear`, cut to a bounded length, and some go to `progress`.
    [[nodiscard]] std::optional<int> run(const Command& command, std::chrono::seconds limit, Progress& progress,
                                         const std::function<void(std::string_view)>& hear);

private:
    class Place;

    std::mutex mutex_;
    std::condition_variable_any freed_;
    unsigned free_places_;
};

}  // namespace dh::os
