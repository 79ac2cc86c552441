#pragma once

#include <boost/asio/awaitable.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/experimental/awaitable_operators.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/websocket.hpp>

#include <deque>

#include "daemon/rpc/dispatcher.hpp"

// For server.cpp alone: each file that includes Beast takes half a minute to build.
namespace dh::daemon {

namespace asio = boost::asio;
namespace beast = boost::beast;

using WebSocket = beast::websocket::stream<beast::tcp_stream, /*deflateSupported=*/false>;

/// One admitted client. Its replies go out before any event, so a job's id always precedes that job's events. A client
/// that does not read is, after a few replies, no longer read either.
class Session {
public:
    Session(WebSocket& socket, Service& service, asio::thread_pool& workers)
        : socket_(socket),
          service_(service),
          workers_(workers),
          subscriptions_(service.jobs),
          alarm_(socket.get_executor(), asio::steady_timer::time_point::max()) {
        socket_.read_message_max(max_message_size);
        socket_.auto_fragment(false);
        socket_.text(true);
    }

    /// Until the client goes, or `finish` is done.
    asio::awaitable<void> run() {
        using namespace asio::experimental::awaitable_operators;
        try {
            // When one loop throws, the other is canceled.
            co_await (read_requests() && write_messages());
        } catch (const std::exception&) {
            co_return;
        }
    }

    /// There may be something to send.
    void wake() { alarm_.cancel(); }

    /// Sends what is left, then closes.
    void finish() {
        finishing_ = true;
        wake();
    }

private:
    static constexpr std::size_t max_message_size = 1 << 20;
    static constexpr std::size_t max_unsent_replies = 16;

    asio::awaitable<void> sleep() {
        beast::error_code woken;
        co_await alarm_.async_wait(asio::redirect_error(asio::use_awaitable, woken));
    }

    asio::awaitable<void> read_requests() {
        for (beast::flat_buffer message;; message.clear()) {
            while (replies_.size() >= max_unsent_replies) co_await sleep();
            co_await socket_.async_read(message, asio::use_awaitable);
            Exchange exchange{{static_cast<const char*>(message.data().data()), message.size()}};
            co_await answer(exchange);
            if (auto reply = std::move(exchange).reply()) replies_.push_back(std::move(*reply));
            wake();
        }
    }

    asio::awaitable<void> answer(Exchange& exchange) {
        Call call{service_, subscriptions_};
        is_answering_ = true;
        // The reply to a batch may name a job whose events must not overtake it.
        holds_events_ = exchange.is_batch();
        while (exchange.has_next()) {
            if (exchange.next_waits()) {
                co_await asio::co_spawn(workers_, answer_next(exchange, call), asio::use_awaitable);
            } else {
                exchange.answer_next(call);
            }
        }
        is_answering_ = holds_events_ = false;
    }

    static asio::awaitable<void> answer_next(Exchange& exchange, Call& call) {
        exchange.answer_next(call);
        co_return;
    }

    std::optional<std::string> next_message() {
        if (replies_.empty()) {
            const auto event = holds_events_ ? std::nullopt : subscriptions_.next();
            return event ? std::optional{notification_text(*event)} : std::nullopt;
        }
        auto reply = std::move(replies_.front());
        replies_.pop_front();
        wake();
        return reply;
    }

    asio::awaitable<void> write_messages() {
        while (true) {
            if (const auto message = next_message()) {
                co_await socket_.async_write(asio::buffer(*message), asio::use_awaitable);
            } else if (finishing_ && !is_answering_) {
                break;
            } else {
                co_await sleep();
            }
        }
        co_await socket_.async_close(beast::websocket::close_code::going_away, asio::use_awaitable);
    }

    WebSocket& socket_;
    Service& service_;
    asio::thread_pool& workers_;
    Subscriptions subscriptions_;
    std::deque<std::string> replies_;
    /// Never expires: canceling it wakes both loops.
    asio::steady_timer alarm_;
    bool finishing_ = false;
    bool is_answering_ = false;
    bool holds_events_ = false;
};

}  // namespace dh::daemon
