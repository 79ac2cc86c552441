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

std::string error_reply(const Json& id, int number, std::string_view code, std::string_view message) {
    return compact_json({{"jsonrpc", "2.0"},
                         {"id", id},
                         {"error", {{"code", number}, {"message", message}, {"data", {{"code", code}}}}}});
}

std::string invalid(const Json& id, std::string_view message) {
    return error_reply(id, invalid_request, "invalid-request", message);
}

const Method* find_method(std::string_view name) {
    const auto methods = all_methods();
    const auto method = std::ranges::find(methods, name, &Method::name);
    return method == methods.end() ? nullptr : &*method;
}

std::string run(const std::string& name, const Json& params, const Json& id, Call& call) {
    const auto* method = find_method(name);
    if (method == nullptr) {
        return error_reply(id, method_not_found, "method-not-found",
                           fmt::format("There is no method {}; rpc.discover lists them.", name));
    }
    try {
        // Some client libraries send an empty list for no parameters.
        const auto result = method->run(params.empty() ? Json::object() : params, call);
        return fmt::format(R"({{"jsonrpc":"2.0","id":{},"result":)", compact_json(id)).append(result).append("}");
    } catch (const std::exception& exception) {
        const auto error = as_error(exception);
        if (error.code() == Code::internal) call.service.log.error(fmt::format("{}: {}", name, error.what()));
        const int number = error.code() == Code::invalid_params ? invalid_params
                           : error.code() == Code::internal     ? internal_error
                                                                : application_error;
        return error_reply(id, number, name_of(error.code()), error.what());
    }
}

std::optional<std::string> answer(const Json& request, Call& call) {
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

}  // namespace

Exchange::Exchange(std::string_view message) : requests_(std::make_unique<Json>(Json::array())) {
    try {
        auto json = parse_json(message, "The message");
        if (!json.is_array()) {
            requests_->push_back(std::move(json));
        } else if (json.empty() || json.size() > max_batch) {
            replies_.push_back(invalid({}, fmt::format("A batch holds 1 to {} requests.", max_batch)));
        } else {
            *requests_ = std::move(json);
            is_batch_ = true;
        }
    } catch (const Error& error) {
        replies_.push_back(error_reply({}, parse_error, "parse-error", error.what()));
    }
}

Exchange::~Exchange() = default;

bool Exchange::has_next() const {
    return next_ < requests_->size();
}

bool Exchange::next_waits() const {
    const auto& request = requests_->at(next_);
    const auto name = request.find("method");
    const auto* method = name != request.end() && name->is_string() ? find_method(name->get<std::string>()) : nullptr;
    return method != nullptr && method->waits;
}

void Exchange::answer_next(Call& call) {
    if (auto reply = answer(requests_->at(next_++), call)) replies_.push_back(std::move(*reply));
}

std::optional<std::string> Exchange::reply() && {
    if (replies_.empty()) return std::nullopt;
    return is_batch_ ? '[' + join(replies_, ",") + ']' : std::move(replies_.front());
}

std::string notification_text(const protocol::Event& event) {
    return fmt::format(R"({{"jsonrpc":"2.0","method":"{}","params":{}}})", protocol::event_notification,
                       protocol::json_text(event));
}

}  // namespace dh::daemon
