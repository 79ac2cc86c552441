#include "core/play/event_queue.hpp"

#include "core/base/text.hpp"

namespace dh::play {

namespace {

/// After this much in one tick, the queue watches for as much again before it cuts what is still going round.
constexpr std::size_t suspicious_work = 100'000;
constexpr std::size_t max_waiting_events = 500'000;

}  // namespace

void EventQueue::post(Object& caller, logic::Output output, Object* activator, const logic::Value& value, Tick now) {
    for (auto& [connection, times] : caller.wires) {
        if (connection->output != output || (times && *times <= 0)) continue;
        if (times) --*times;
        if (events_.size() >= max_waiting_events) {
            warnings_.add("tooManyEvents", "queue", "More than {} events were waiting, and further ones were lost.",
                          max_waiting_events);
            return;
        }
        auto sent = std::holds_alternative<std::monostate>(connection->value) ? value : connection->value;
        if (const auto scale = connection->scale) sent = logic::number_of(sent) * *scale;
        events_.emplace(now + ticks_in(connection->delay),
                        Event{connection, {connection->input, std::move(sent), activator, &caller}});
    }
    std::erase_if(caller.wires, [](const Object::Wire& wire) { return wire.times && *wire.times <= 0; });
}

void EventQueue::cancel(const Object& caller) {
    work_ += events_.size() / 16;
    std::erase_if(events_, [&](const auto& entry) { return entry.second.signal.caller == &caller; });
}

void EventQueue::serve(Tick now, const std::function<std::vector<Object*>(const Event&)>& deliver) {
    std::set<Hop> hops;
    for (work_ = 0; has_due(now); ++work_) {
        if (work_ > 2 * suspicious_work) return cut_loop(hops, now);
        const auto event = std::move(events_.extract(events_.begin()).mapped());
        for (const auto* reached : deliver(event)) {
            if (++work_ > suspicious_work) hops.insert({event.connection, event.signal.caller, reached});
        }
    }
}

void EventQueue::cut_loop(const std::set<Hop>& hops, Tick now) {
    // What only hangs on the loop falls away, end by end. Copies count as their original.
    auto ring = hops;
    for (auto size = SIZE_MAX; std::exchange(size, ring.size()) != ring.size();) {
        std::set<const logic::ObjectPlan*> senders;
        for (const auto& hop : ring) senders.insert(&hop.from->plan);
        std::erase_if(ring, [&](const Hop& hop) { return !senders.contains(&hop.to->plan); });
    }
    std::set<std::string> names;
    for (const auto& hop : ring.empty() ? hops : ring) {
        std::erase_if(hop.from->wires, [&](const Object::Wire& wire) { return wire.connection == hop.connection; });
        names.insert(hop.from->name);
    }
    events_.erase(events_.begin(), events_.upper_bound(now));
    const auto list = join({names.begin(), names.end()}, ", ");
    warnings_.add("endlessLoop", list, "At {} s an endless loop of connections through {} was stopped.",
                  seconds_at(now), list);
}

}  // namespace dh::play
