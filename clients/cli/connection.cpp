#include "clients/cli/connection.hpp"

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/websocket.hpp>

#include "clients/cli/remote_error.hpp"
#include "protocol/json.hpp"

namespace dh::cli {

namespace asio = boost::asio;
namespace beast = boost::beast;
using asio::ip::tcp;

namespace {
constexpr std::chrono::seconds handshake_limit{10};
}

/// Asynchronous underneath, so that a wait can end in a Ctrl-C or a timeout.
class Connection::Transport {
public:
    explicit Transport(const protocol::DaemonRecord& daemon) {
        const tcp::endpoint address{asio::ip::address_v4::loopback(), static_cast<std::uint16_t>(daemon.port)};
        socket_.set_option(
            beast::websocket::stream_base::decorator([token = daemon.token](beast::websocket::request_type& request) {
                request.set(beast::http::field::authorization, "Bearer " + token);
            }));
        socket_.read_message_max(0);
        socket_.next_layer().expires_after(handshake_limit);
        complete([&](auto done) { socket_.next_layer().async_connect(address, done); });
        socket_.next_layer().socket().set_option(tcp::no_delay{true});
        complete([&](auto done) { socket_.async_handshake(fmt::format("127.0.0.1:{}", daemon.port), "/rpc", done); });
        socket_.next_layer().expires_never();
    }

    void send(const std::string& message) {
        complete([&](auto done) { socket_.async_write(asio::buffer(message), done); });
    }

    /// A read that is interrupted stays under way for the next call.
    std::optional<Json> receive(bool interruptible) {
        if (!std::exchange(is_reading_, true)) socket_.async_read(incoming_, Done{&read_result_});
        while (!read_result_) {
            if (interruptible && std::exchange(interrupted_, false)) return std::nullopt;
            run_one();
        }
        is_reading_ = false;
        check(std::exchange(read_result_, std::nullopt));
        auto message =
            parse_json({static_cast<const char*>(incoming_.data().data()), incoming_.size()}, "The daemon's message");
        incoming_.clear();
        return message;
    }

    void catch_interrupt() {
        signals_.clear();
        signals_.add(SIGINT);
        signals_.async_wait([this](beast::error_code error, int /*signal*/) {
            if (error) return;
            interrupted_ = true;
            signals_.clear();
        });
    }

private:
    using Result = std::optional<beast::error_code>;

    struct Done {
        Result* result;

        void operator()(beast::error_code error, std::size_t /*size*/ = 0) const { *result = error; }
    };

    template <class Start>
    void complete(Start start) {
        Result result;
        start(Done{&result});
        while (!result) run_one();
        check(result);
    }

    void run_one() {
        io_.restart();
        io_.run_one();
    }

    static void check(const Result& result) {
        if (!result || !*result) return;
        throw Error{Code::daemon_unreachable, "The connection to the daemon was lost: {}.", result->message()};
    }

    asio::io_context io_{1};
    beast::websocket::stream<beast::tcp_stream, /*deflateSupported=*/false> socket_{io_};
    asio::signal_set signals_{io_};
    beast::flat_buffer incoming_;
    Result read_result_;
    bool is_reading_ = false;
    bool interrupted_ = false;
};

Connection::Connection(const protocol::DaemonRecord& daemon) : transport_(std::make_unique<Transport>(daemon)) {}
Connection::Connection(Connection&& other) noexcept = default;
Connection& Connection::operator=(Connection&& other) noexcept = default;
Connection::~Connection() = default;

Json Connection::call(std::string_view method, const Json& params) {
    transport_->send(compact_json({{"jsonrpc", "2.0"}, {"id", ++last_id_}, {"method", method}, {"params", params}}));
    while (true) {
        auto message = transport_->receive(false).value_or(Json{});
        if (message.contains("result")) return std::move(message["result"]);
        if (message.contains("error"))
            throw RemoteError{{message["error"]["data"]["code"], message["error"]["message"]}};
        early_events_.push_back(protocol::from_json<protocol::Event>(message["params"]));
    }
}

void Connection::catch_interrupt() {
    transport_->catch_interrupt();
}

std::optional<protocol::Event> Connection::next_event() {
    if (!early_events_.empty()) {
        auto event = std::move(early_events_.front());
        early_events_.erase(early_events_.begin());
        return event;
    }
    const auto message = transport_->receive(true);
    return message ? std::optional{protocol::from_json<protocol::Event>(message->at("params"))} : std::nullopt;
}

}  // namespace dh::cli
