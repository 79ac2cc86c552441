#include "core/os/tool_pool.hpp"

namespace dh::os {

namespace {

constexpr std::size_t longest_line = 500;
/// How late a cancel may be noticed.
constexpr std::chrono::milliseconds patience{10};
/// What it printed last is still in the pipe, where a child of its own may go on printing for ever.
constexpr int reads_after_exit = 4;

}  // namespace

class ToolPool::Place {
public:
    Place(ToolPool& pool, Progress& progress) : pool_(pool) {
        std::unique_lock lock{pool.mutex_};
        if (pool.free_places_ == 0) progress.relay("waiting for other tools to finish");
        pool.freed_.wait(lock, progress.stop(), [&] { return pool.free_places_ > 0; });
        throw_if_canceled(progress.stop());
        --pool.free_places_;
    }
    Place(const Place&) = delete;
    Place& operator=(const Place&) = delete;
    ~Place() {
        const std::scoped_lock lock{pool_.mutex_};
        ++pool_.free_places_;
        pool_.freed_.notify_all();
    }

private:
    ToolPool& pool_;
};

std::optional<int> ToolPool::run(const Command& command, std::chrono::seconds limit, Progress& progress,
                                 const std::function<void(std::string_view)>& hear) {
    const Place place{*this, progress};
    ChildProcess child{command};
    std::string line;
    const auto take = [&](std::string_view text) {
        for (const char letter : text) {
            if (letter != '\n' && letter != '\r') {
                if (line.size() < longest_line) line += letter;
            } else if (const auto whole = std::exchange(line, {}); !trim(whole).empty()) {
                hear(trim(whole));
                progress.relay(trim(whole));
            }
        }
    };
    for (const auto deadline = std::chrono::steady_clock::now() + limit; !child.exit_code();
         take(child.read(patience))) {
        throw_if_canceled(progress.stop());
        if (std::chrono::steady_clock::now() > deadline) return std::nullopt;
    }
    for (int read = 0; read < reads_after_exit; ++read) take(child.read({}));
    take("\n");
    return child.exit_code();
}

}  // namespace dh::os
