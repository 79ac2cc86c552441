#pragma once

#include <functional>
#include <map>
#include <set>

#include "core/base/warnings.hpp"
#include "core/play/object.hpp"

namespace dh::play {

/// The one queue that every connection goes through: by time, and then in the order of firing.
class EventQueue {
public:
    struct Event {
        const logic::Connection* connection = nullptr;
        Signal signal;
    };

    explicit EventQueue(Warnings& warnings) : warnings_(warnings) {}

    void post(Object& caller, logic::Output output, Object* activator, const logic::Value& value, Tick now);
    /// Those that an object has sent.
    void cancel(const Object& caller);
    [[nodiscard]] bool has_due(Tick now) const { return !events_.empty() && events_.begin()->first <= now; }
    /// Until none is due, those that `deliver` causes included. A loop that would never end is cut, and named.
    /// `deliver` gives the objects that it reached.
    void serve(Tick now, const std::function<std::vector<Object*>(const Event&)>& deliver);

private:
    struct Hop {
        const logic::Connection* connection = nullptr;
        Object* from = nullptr;
        const Object* to = nullptr;

        auto operator<=>(const Hop&) const = default;
    };

    void cut_loop(const std::set<Hop>& hops, Tick now);

    Warnings& warnings_;
    std::multimap<Tick, Event> events_;
    /// Of this tick, in deliveries.
    std::size_t work_ = 0;
};

}  // namespace dh::play
