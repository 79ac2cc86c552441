#include "daemon/server/server.hpp"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/signal_set.hpp>

#include <atomic>
#include <set>

#include "core/os/process.hpp"
#include "core/os/supervisor.hpp"
#include "daemon/server/visit.hpp"

namespace dh::daemon {

namespace {

using asio::use_awaitable;
using asio::ip::tcp;
using namespace std::chrono_literals;

constexpr std::size_t worker_count = 4;
/// For clients to read their last events, once every job has ended.
constexpr auto farewell_limit = 1s;
/// Jobs that follow one another reuse their memory.
constexpr auto trim_delay = 2s;

tcp::acceptor listen(asio::io_context& io) {
    if (const auto given = os::supervisor::take_listener())
        return {io, tcp::v4(), static_cast<tcp::acceptor::native_handle_type>(*given)};
    return {io, {asio::ip::address_v4::loopback(), 0}, /*reuse_addr=*/false};
}

class Server {
public:
    Server(Service& service, Instance& instance, std::optional<std::chrono::milliseconds> idle_limit)
        : service_(service), instance_(instance), idle_limit_(idle_limit) {
        service_.jobs.on_change([this] { schedule_review(); });
    }
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server() {
        service_.jobs.on_change({});
        instance_.withdraw();
    }

    void run() {
        service_.record.port = acceptor_.local_endpoint().port();
        instance_.announce(service_.record);
        service_.log.info(fmt::format("dhd {} serves on port {}", service_.record.version, service_.record.port));
        start_relays();
        signals_.async_wait([this](beast::error_code error, int /*signal*/) {
            if (!error) service_.jobs.close();
        });
        asio::co_spawn(io_, accept_clients(), asio::detached);
        if (const auto interval = os::supervisor::heartbeat()) asio::co_spawn(io_, beat(*interval), asio::detached);
        os::supervisor::report_ready();
        review();
        io_.run();
    }

private:
    void start_relays() {
        try {
            service_.relays.follow_register(service_.home, service_.log);
        } catch (const Error& error) {
            service_.log.error(error.what());
        }
    }

    /// From the event loop, so that it stops when that hangs.
    asio::awaitable<void> beat(std::chrono::microseconds interval) {
        for (asio::steady_timer pause{io_};; os::supervisor::report_alive()) {
            pause.expires_after(interval);
            co_await pause.async_wait(use_awaitable);
        }
    }

    asio::awaitable<void> accept_clients() {
        while (acceptor_.is_open()) {
            beast::error_code error;
            auto socket = co_await acceptor_.async_accept(asio::redirect_error(use_awaitable, error));
            if (!error) {
                asio::co_spawn(io_, talk_to(std::move(socket)), asio::detached);
            } else if (acceptor_.is_open()) {
                // Out of handles, most likely, which passes.
                service_.log.error("could not accept a client: " + error.message());
                asio::steady_timer pause{io_, 100ms};
                co_await pause.async_wait(use_awaitable);
            }
        }
    }

    asio::awaitable<void> talk_to(tcp::socket connection) {
        WebSocket socket{std::move(connection)};
        Visit visit{socket, service_, workers_};
        const bool admitted = co_await visit.run();
        if (!admitted) co_return;
        Session session{socket, service_, workers_};
        sessions_.insert(&session);
        review();
        co_await session.run();
        sessions_.erase(&session);
        review();
    }

    /// From any thread. A burst of events costs one review.
    void schedule_review() {
        if (review_is_due_.exchange(true)) return;
        asio::post(io_, [this] {
            review_is_due_ = false;
            review();
        });
    }

    /// Acts on whatever has changed among the jobs and the clients.
    void review() {
        for (auto* session : sessions_) session->wake();
        const bool has_jobs = service_.jobs.load().unfinished() > 0;
        if (service_.jobs.is_closed()) {
            wind_down(has_jobs);
            return;
        }
        set_timer(trim_timer_, !has_jobs, trim_delay, os::return_freed_memory);
        set_timer(exit_timer_, idle_limit_ && !has_jobs && sessions_.empty(), idle_limit_.value_or(0s), [this] {
            if (!sessions_.empty() || !service_.relays.empty()) return;
            service_.log.info("idle for long enough");
            service_.jobs.close();
        });
    }

    void wind_down(bool has_jobs) {
        if (acceptor_.is_open()) {
            os::supervisor::report_stopping();
            instance_.withdraw();
            acceptor_.close();
            service_.stopping.request_stop();
            service_.relays.stop();
        }
        if (has_jobs) return;
        if (sessions_.empty()) io_.stop();
        for (auto* session : sessions_) session->finish();
        set_timer(exit_timer_, true, farewell_limit, [this] { io_.stop(); });
    }

    static void set_timer(asio::steady_timer& timer, bool wanted, std::chrono::milliseconds delay,
                          std::function<void()> action) {
        timer.expires_after(delay);
        if (!wanted) return;
        timer.async_wait([action = std::move(action)](beast::error_code canceled) {
            if (!canceled) action();
        });
    }

    Service& service_;
    Instance& instance_;
    std::optional<std::chrono::milliseconds> idle_limit_;
    std::set<Session*> sessions_;
    std::atomic<bool> review_is_due_ = false;

    asio::io_context io_{1};
    tcp::acceptor acceptor_ = listen(io_);
    asio::signal_set signals_{io_, SIGINT, SIGTERM};
    asio::steady_timer trim_timer_{io_};
    asio::steady_timer exit_timer_{io_};
    /// Last, so that it is joined while the sessions that it works for still exist.
    asio::thread_pool workers_{worker_count};
};

}  // namespace

void serve(Service& service, Instance& instance, std::optional<std::chrono::milliseconds> idle_limit) {
    Server{service, instance, idle_limit}.run();
}

}  // namespace dh::daemon
