#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/base/json_fwd.hpp"
#include "core/base/progress.hpp"
#include "protocol/options/field.hpp"

namespace dh::protocol {

using JobId = std::uint64_t;

constexpr auto event_notification = "progress.event";

enum class JobState : std::uint8_t { queued, running, succeeded, failed, canceled };

constexpr auto names(Of<JobState> /*tag*/) {
    return std::array{"queued", "running", "succeeded", "failed", "canceled"};
}

[[nodiscard]] constexpr bool has_ended(JobState state) {
    return state != JobState::queued && state != JobState::running;
}

struct Failure {
    std::string code;
    std::string message;
};

[[nodiscard]] inline Failure failure_of(const Error& error) {
    return {std::string{dh::name_of(error.code())}, error.what()};
}

constexpr auto fields(Of<Failure> /*tag*/) {
    return std::tuple{Field{&Failure::code, {"code", "A stable name for the kind of error."}},
                      Field{&Failure::message, {"message", "A sentence for the user."}}};
}

constexpr auto fields(Of<StepPosition> /*tag*/) {
    using S = StepPosition;
    return std::tuple{Field{&S::name, {"name"}}, Field{&S::number, {"number", "From 1."}}, Field{&S::count, {"count"}}};
}

constexpr auto fields(Of<ItemCount> /*tag*/) {
    using S = ItemCount;
    return std::tuple{Field{&S::done, {"done"}}, Field{&S::total, {"total"}},
                      Field{&S::item, {"item", "The latest one, if it has a name."}}};
}

constexpr auto fields(Of<Warning> /*tag*/) {
    using S = Warning;
    return std::tuple{Field{&S::code, {"code"}}, Field{&S::subject, {"subject"}}, Field{&S::message, {"message"}}};
}

enum class EventType : std::uint8_t { step, items, summary, warning, final };

constexpr auto names(Of<EventType> /*tag*/) {
    return std::array{"step", "items", "summary", "warning", "final"};
}

struct Event {
    JobId job = 0;
    std::uint64_t seq = 0;
    EventType type = EventType::step;
    std::optional<StepPosition> step;
    std::optional<ItemCount> items;
    std::optional<std::string> summary;
    std::optional<double> seconds;
    std::optional<Warning> warning;
    std::optional<JobState> state;
    std::shared_ptr<const Json> result;
    std::optional<Failure> error;
};

constexpr auto fields(Of<Event> /*tag*/) {
    using S = Event;
    return std::tuple{
        Field{&S::job, {"job"}},
        Field{&S::seq, {"seq", "Rises from 1 within a job. It skips an item count that a later one replaced."}},
        Field{&S::type, {"type"}},
        Field{&S::step, {"step", "Of step, items and summary events."}},
        Field{&S::items, {"items"}},
        Field{&S::summary, {"summary", "What the step did."}},
        Field{&S::seconds, {"seconds", "How long the step, or the whole job, took."}},
        Field{&S::warning, {"warning"}},
        Field{&S::state, {"state", "Of the final event."}},
        Field{&S::result, {"result", "Of a job that succeeded."}},
        Field{&S::error, {"error", "Of a job that failed or was canceled."}},
    };
}

}  // namespace dh::protocol
