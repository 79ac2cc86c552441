#include "core/base/warnings.hpp"

#include "core/base/text.hpp"

namespace dh {

void Warnings::record(std::string_view code, std::string_view subject, std::string_view message) {
    const Warning warning{std::string{code}, valid_utf8(subject), as_message(message)};
    {
        const std::scoped_lock lock{mutex_};
        if (!warnings_.insert(warning).second) return;
    }
    if (listener_) listener_(warning);
}

std::size_t Warnings::take_all(const Warnings& other) {
    const auto others = other.all();
    for (const auto& [code, subject, message] : others) record(code, subject, message);
    if (other.may_pass_) may_pass_ = true;
    return others.size();
}

std::vector<Warning> Warnings::all() const {
    const std::scoped_lock lock{mutex_};
    return {warnings_.begin(), warnings_.end()};
}

std::vector<std::string> Warnings::subjects_of(std::string_view code) const {
    std::vector<std::string> subjects;
    const std::scoped_lock lock{mutex_};
    for (const auto& warning : warnings_) {
        if (warning.code == code && (subjects.empty() || subjects.back() != warning.subject)) {
            subjects.push_back(warning.subject);
        }
    }
    return subjects;
}

}  // namespace dh
