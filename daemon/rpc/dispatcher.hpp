#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "daemon/rpc/method.hpp"

/// JSON-RPC 2.0, knowing nothing of the transport.
namespace dh::daemon {

/// One message, which may be a batch, answered a request at a time so that the caller can choose a thread for each.
class Exchange {
public:
    explicit Exchange(std::string_view message);
    Exchange(const Exchange&) = delete;
    Exchange& operator=(const Exchange&) = delete;
    ~Exchange();

    [[nodiscard]] bool is_batch() const { return is_batch_; }
    [[nodiscard]] bool has_next() const;
    /// Whether the next request reads files, and so must stay off the event loop.
    [[nodiscard]] bool next_waits() const;
    void answer_next(Call& call);

    /// Nothing for notifications.
    [[nodiscard]] std::optional<std::string> reply() &&;

private:
    std::unique_ptr<Json> requests_;
    std::size_t next_ = 0;
    bool is_batch_ = false;
    std::vector<std::string> replies_;
};

[[nodiscard]] std::string notification_text(const protocol::Event& event);

}  // namespace dh::daemon
