#pragma once

#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http.hpp>

#include "core/archive/blob.hpp"
#include "daemon/server/admission.hpp"
#include "daemon/server/session.hpp"
#include "daemon/server/site.hpp"

// For server.cpp alone, as session.hpp is.
namespace dh::daemon {

/// A connection's plain HTTP, until it closes or becomes a session.
class Visit {
public:
    Visit(WebSocket& socket, Service& service, asio::thread_pool& workers)
        : socket_(socket), service_(service), workers_(workers) {}

    /// Says whether it is a WebSocket now.
    asio::awaitable<bool> run() {
        stream_.socket().set_option(asio::ip::tcp::no_delay{true});
        while (next_ == Next::request) {
            beast::http::request_parser<beast::http::empty_body> parser;
            parser.body_limit(largest_upload);
            stream_.expires_after(patience);
            co_await beast::http::async_read_header(stream_, unread_, parser, asio::use_awaitable);
            body_size_ = parser.content_length().value_or(0);
            co_await answer(parser.get());
            if (next_ == Next::request && (body_size_ > 0 || parser.chunked() || !parser.keep_alive()))
                next_ = Next::close;
        }
        stream_.expires_never();
        co_return next_ == Next::session;
    }

private:
    enum class Next : std::uint8_t { request, session, close };
    using Request = beast::http::request<beast::http::empty_body>;

    static constexpr std::chrono::seconds patience{10};
    static constexpr std::uint64_t piece_size = 1 << 20;

    static RequestHead head_of(const Request& request) {
        using beast::http::field;
        const auto origin = request.find(field::origin);
        return {request[field::host],
                origin == request.end() ? std::nullopt : std::optional<std::string_view>{origin->value()},
                request[field::authorization], request[field::sec_websocket_protocol]};
    }

    asio::awaitable<void> send(std::string_view bytes) {
        stream_.expires_after(patience);
        co_await asio::async_write(stream_, asio::buffer(bytes), asio::use_awaitable);
    }

    asio::awaitable<void> reply(unsigned status, std::string_view type, std::string_view body,
                                std::optional<int> page_port = {}) {
        if (status != 200) next_ = Next::close;
        const auto text = reply_head(status, type, body.size(), page_port).append(body);
        co_await send(text);
    }

    asio::awaitable<void> refuse(unsigned status, std::string_view reason) {
        service_.log.info(fmt::format("refused a request: {}", reason));
        return reply(status, "text/plain", reason);
    }

    asio::awaitable<void> answer(const Request& request) {
        using beast::http::verb;
        const auto head = head_of(request);
        const std::string_view target = request.target();
        const auto is = [&](verb method, std::string_view start) {
            return request.method() == method && target.starts_with(start);
        };
        if (const auto stranger = find_stranger(head, service_.record.port)) return refuse(403, *stranger);
        if (const auto page = page_at(target); page && request.method() == verb::get)
            return reply(200, page->type, page->content, service_.record.port);
        if (is(verb::post, "/ticket")) return redeem(head.secret());
        if (!is_same_secret(head.secret(), service_.record.token))
            return refuse(401, "Send daemon.json's token as Authorization: Bearer.");
        if (is(verb::get, "/files/")) return send_file(to_path(valid_utf8(percent_decoded(target.substr(7)))));
        if (is(verb::put, "/dropped/")) return receive_file(valid_utf8(percent_decoded(target.substr(9))));
        if (target != "/rpc") return refuse(404, "There is no such path.");
        return beast::websocket::is_upgrade(request) ? upgrade(request, head.authorization.empty())
                                                     : refuse(426, "This is a WebSocket.");
    }

    asio::awaitable<void> redeem(std::string_view ticket) {
        const auto grant = service_.tickets.redeem(ticket);
        auto answered =
            grant ? reply(200, "application/json", *grant) : refuse(401, "That link has been used, or is too old.");
        co_await std::move(answered);
    }

    asio::awaitable<void> upgrade(const Request& request, bool is_from_page) {
        socket_.set_option(beast::websocket::stream_base::decorator{[=](beast::websocket::response_type& response) {
            if (is_from_page) response.set(beast::http::field::sec_websocket_protocol, "bearer");
        }});
        co_await socket_.async_accept(request, asio::use_awaitable);
        next_ = Next::session;
    }

    static asio::awaitable<std::string> attempt(const std::function<void()>& work) {
        try {
            work();
            co_return "";
        } catch (const std::exception& exception) {
            co_return as_error(exception).what();
        }
    }

    /// Gives why it failed, or nothing.
    asio::awaitable<std::string> on_worker(const std::function<void()>& work) {
        return asio::co_spawn(workers_, attempt(work), asio::use_awaitable);
    }

    asio::awaitable<void> send_file(Path path) {
        archive::Blob file;
        Buffer piece;
        std::uint64_t sent = 0;
        const std::function read_piece = [&] {
            if (sent == 0 && (!path.is_absolute() || !os::is_file(path)))
                throw Error{Code::file_missing, "There is no file {}.", to_text(path)};
            if (sent == 0) file = archive::Blob::of_file(path, to_text(path.filename()));
            piece = file.read(sent, std::min(piece_size, file.size() - sent));
        };
        auto fault = co_await on_worker(read_piece);
        if (!fault.empty()) co_return co_await reply(404, "text/plain", fault);
        const auto head = reply_head(200, "application/octet-stream", file.size());
        co_await send(head);
        while (fault.empty()) {
            co_await send(chars_of(piece));
            sent += piece.size();
            if (sent == file.size()) co_return;
            fault = co_await on_worker(read_piece);
        }
        next_ = Next::close;
    }

    asio::awaitable<void> receive_file(std::string name) {
        std::unique_ptr<os::StagedFile> upload;
        Buffer piece;
        std::string path;
        const std::function write_piece = [&] {
            if (!upload) upload = std::make_unique<os::StagedFile>(prepare_upload(service_.home, name));
            upload->write(piece);
            if (body_size_ > 0) return;
            upload->commit();
            path = to_text(upload->path());
        };
        while (path.empty()) {
            piece.resize(std::min(piece_size, body_size_));
            const auto room = asio::buffer(piece.data(), piece.size());
            const auto early = asio::buffer_copy(room, unread_.data());
            unread_.consume(early);
            stream_.expires_after(patience);
            co_await asio::async_read(stream_, room + early, asio::use_awaitable);
            body_size_ -= piece.size();
            const auto fault = co_await on_worker(write_piece);
            if (!fault.empty()) co_return co_await reply(400, "text/plain", fault);
        }
        co_await reply(200, "text/plain; charset=utf-8", path);
    }

    WebSocket& socket_;
    beast::tcp_stream& stream_ = socket_.next_layer();
    Service& service_;
    asio::thread_pool& workers_;
    beast::flat_buffer unread_;
    /// Of this request, and not yet read.
    std::uint64_t body_size_ = 0;
    Next next_ = Next::request;
};

}  // namespace dh::daemon
