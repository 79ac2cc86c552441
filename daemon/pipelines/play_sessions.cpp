#include "daemon/pipelines/play_sessions.hpp"

#include <algorithm>

#include "core/base/error.hpp"

namespace dh::daemon {

namespace {

constexpr std::size_t max_play_sessions = 8;

}  // namespace

PlaySessions::Entries::iterator PlaySessions::find(std::uint64_t session) {
    const auto found = std::ranges::find(entries_, session, &Entries::value_type::first);
    if (found == entries_.end())
        throw Error{Code::session_not_found, "There is no play session {}; open the map again.", session};
    return found;
}

std::uint64_t PlaySessions::add(std::shared_ptr<Playback> playback) {
    const std::scoped_lock lock{mutex_};
    if (entries_.size() == max_play_sessions) entries_.pop_back();
    return entries_.emplace_front(++last_session_, std::move(playback)).first;
}

std::shared_ptr<Playback> PlaySessions::get(std::uint64_t session) {
    const std::scoped_lock lock{mutex_};
    entries_.splice(entries_.begin(), entries_, find(session));
    return entries_.front().second;
}

void PlaySessions::close(std::uint64_t session) {
    const std::scoped_lock lock{mutex_};
    entries_.erase(find(session));
}

}  // namespace dh::daemon
