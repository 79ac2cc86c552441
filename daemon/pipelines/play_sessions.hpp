#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>

namespace dh::daemon {

class Playback;

/// The maps that clients are playing. Past the limit, the one that has been left alone longest is closed.
class PlaySessions {
public:
    [[nodiscard]] std::uint64_t add(std::shared_ptr<Playback> playback);
    /// These two throw `session_not_found`.
    [[nodiscard]] std::shared_ptr<Playback> get(std::uint64_t session);
    void close(std::uint64_t session);

private:
    using Entries = std::list<std::pair<std::uint64_t, std::shared_ptr<Playback>>>;

    [[nodiscard]] Entries::iterator find(std::uint64_t session);

    std::mutex mutex_;
    /// The latest used first.
    Entries entries_;
    std::uint64_t last_session_ = 0;
};

}  // namespace dh::daemon
