#pragma once

#include <stdexcept>

#include "protocol/events.hpp"

namespace dh::cli {

/// An error that the daemon reported. Its code may be one that this build has never heard of.
class RemoteError : public std::runtime_error {
public:
    explicit RemoteError(protocol::Failure failure)
        : std::runtime_error(failure.message), failure_(std::move(failure)) {}

    [[nodiscard]] const protocol::Failure& failure() const { return failure_; }
    [[nodiscard]] bool is(Code code) const { return failure_.code == name_of(code); }

private:
    protocol::Failure failure_;
};

}  // namespace dh::cli
