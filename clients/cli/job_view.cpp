#include "clients/cli/job_view.hpp"

#include <algorithm>

#include "core/base/json.hpp"
#include "core/base/text.hpp"

namespace dh::cli {

namespace {

constexpr std::size_t warnings_shown_of_a_kind = 3;

std::string bar(std::size_t done, std::size_t total, std::size_t cells) {
    const auto filled = total == 0 ? 0 : std::min(done, total) * cells / total;
    std::string text;
    for (std::size_t cell = 0; cell < cells; ++cell) text += cell < filled ? "█" : "░";
    return text;
}

}  // namespace

void JobView::show(const protocol::Event& event) {
    if (event.warning) {
        show_warning(*event.warning);
    } else if (event.step && event.summary) {
        show_summary(*event.step, *event.summary, event.seconds.value_or(0));
    } else if (event.step) {
        show_position(*event.step, event.items);
    } else {
        console_.show_status({});
    }
}

void JobView::print_for_programs(std::string_view line) {
    if (console_.is_json()) {
        console_.note(line);
    } else {
        console_.say(line);
    }
}

void JobView::show_position(const StepPosition& step, const std::optional<ItemCount>& items) {
    if (style_ == ProgressStyle::for_programs) {
        const auto count = items ? fmt::format(" {}/{} {}", items->done, items->total, compact_json(items->item)) : "";
        print_for_programs(fmt::format("{}progress {}/{} {}{}", prefix_, step.number, step.count, step.name, count));
    } else if (const auto width = console_.width()) {
        const auto [done, total, item] = items.value_or(ItemCount{});
        const auto cells = static_cast<std::size_t>(std::clamp(*width / 3, 5, 30));
        console_.show_status(fmt::format("{}[{}/{}] {:9} {}{}", prefix_, step.number, step.count, step.name,
                                         bar(done, total, cells),
                                         items ? fmt::format(" {}/{} {}", done, total, item) : ""));
    }
}

void JobView::show_summary(const StepPosition& step, std::string_view summary, double seconds) {
    if (style_ == ProgressStyle::for_programs) {
        print_for_programs(fmt::format("{}summary {} {} ({:.1f} s)", prefix_, step.name, summary, seconds));
    } else {
        console_.say(fmt::format("{}{}: {} ({:.3f} s)", prefix_, step.name, summary, seconds));
    }
}

void JobView::show_warning(const Warning& warning) {
    const auto earlier = warning_counts_[warning.code]++;
    if (earlier < warnings_shown_of_a_kind) console_.note(fmt::format("{}warning: {}", prefix_, warning.message));
    if (earlier == warnings_shown_of_a_kind) {
        console_.note(fmt::format("{}warning: more of the kind \"{}\" are not shown.", prefix_, warning.code));
    }
}

}  // namespace dh::cli
