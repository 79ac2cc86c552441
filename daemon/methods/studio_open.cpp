#include "daemon/rpc/define_method.hpp"
#include "protocol/studio.hpp"

namespace dh::daemon::methods {

Method studio_open() {
    return method<protocol::OpenStudioOptions>(
        "studio.open", "Give a link that opens Studio once.", [](const auto& options, Call& call) {
            auto& service = call.service;
            const Json grant{{"token", service.record.token},
                             {"context", protocol::to_json(options)},
                             {"scratch", to_text(service.home.studio_folder())}};
            return protocol::StudioLink{fmt::format("http://127.0.0.1:{}/#ticket={}", service.record.port,
                                                    service.tickets.issue(compact_json(grant)))};
        });
}

}  // namespace dh::daemon::methods
