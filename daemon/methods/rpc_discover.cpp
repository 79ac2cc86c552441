#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

namespace {

std::shared_ptr<const Json> describe_all_methods() {
    Json document{{"openrpc", "1.3.2"},
                  {"info", {{"title", "dhd"}, {"version", protocol::product_version()}}},
                  {"x-notifications", {{protocol::event_notification, protocol::schema_of<protocol::Event>()}}}};
    for (const auto& entry : all_methods()) document["methods"].push_back(entry.describe());
    return std::make_shared<const Json>(std::move(document));
}

}  // namespace

Method rpc_discover() {
    return method<protocol::Nothing>("rpc.discover", "This interface, as an OpenRPC document.",
                                     [](const auto& /*params*/, Call& /*call*/) {
                                         // Making it keeps the event loop for milliseconds.
                                         static const auto document = describe_all_methods();
                                         return document;
                                     });
}

}  // namespace dh::daemon::methods
