#include "daemon/rpc/dispatcher.hpp"

#include <algorithm>

#include "protocol/json.hpp"

namespace dh::daemon {

namespace {

constexpr std::size_t max_batch = 256;

constexpr int parse_error = -32700;
constexpr int invalid_request = -32600;
constexpr int method_not_found = -32601;
constexpr int invalid_params = -32602;
constexpr int internal_error = -32603;
constexpr int application_error = -32000;

Json error_reply(const Json& id, int number, std::string_view code, std::string_view message) {
    return {{"jsonrpc", "2.0"},
            {"id", id},
            {"error", {{"code", number}, {"message", message}, {"data", {{"code", code}}}}}};
}

Json invalid(const Json& id, std::string_view message) {
    return error_reply(id, invalid_request, "invalid-request", message);
}

Json run(const std::string& name, const Json& params, const Json& id, Call& call) {
    const auto methods = all_methods();
    const auto method = std::ranges::find(methods, name, &Method::name);
    if (method == methods.end()) {
        return error_reply(id, method_not_found, "method-not-found",
                           fmt::format("There is no method {}; rpc.discover lists them.", name));
    }
    try {
        // Some client libraries send an empty list for no parameters.
        return {
            {"jsonrpc", "2.0"}, {"id", id}, {"result", method->run(params.empty() ? Json::object() : params, call)}};
    } catch (const std::exception& exception) {
        const auto error = as_error(exception);
        if (error.code() == Code::internal) call.service.log.error(fmt::format("{}: {}", name, error.what()));
        const int number = error.code() == Code::invalid_params ? invalid_params
                           : error.code() == Code::internal     ? internal_error
                                                                : application_error;
        return error_reply(id, number, name_of(error.code()), error.what());
    }
}

std::optional<Json> answer(const Json& request, Call& call) {
    if (!request.is_object()) return invalid({}, "A request is an object.");
    const auto id = request.value("id", Json{});
    if (!id.is_null() && !id.is_string() && !id.is_number()) return invalid({}, "An id is a string or a number.");
    if (request.value("jsonrpc", Json{}) != "2.0") return invalid(id, R"(A request has "jsonrpc": "2.0".)");
    if (!request.value("method", Json{}).is_string()) return invalid(id, "A request names its method in a string.");
    const auto params = request.value("params", Json::object());
    if (!params.is_structured()) return invalid(id, "A request's params are an object.");

    auto reply = run(request["method"], params, id, call);
    return request.contains("id") ? std::optional{std::move(reply)} : std::nullopt;
}

std::optional<Json> answer_batch(const Json& requests, Call& call) {
    if (requests.empty() || requests.size() > max_batch)
        return invalid({}, fmt::format("A batch holds 1 to {} requests.", max_batch));
    auto replies = Json::array();
    for (const auto& request : requests) {
        if (auto reply = answer(request, call)) replies.push_back(std::move(*reply));
    }
    return replies.empty() ? std::nullopt : std::optional{std::move(replies)};
}

}  // namespace

std::optional<std::string> dispatch(std::string_view message, Call& call) {
    Json json;
    try {
        json = parse_json(message, "The message");
    } catch (const Error& error) {
        return compact_json(error_reply({}, parse_error, "parse-error", error.what()));
    }
    const auto reply = json.is_array() ? answer_batch(json, call) : answer(json, call);
    return reply ? std::optional{compact_json(*reply)} : std::nullopt;
}

std::string notification_text(const protocol::Event& event) {
    return compact_json(
        {{"jsonrpc", "2.0"}, {"method", protocol::event_notification}, {"params", protocol::to_json(event)}});
}

}  // namespace dh::daemon
