#include "daemon/rpc/define_method.hpp"

namespace dh::daemon {

Json describe_method(std::string_view name, std::string_view summary,
                     const std::vector<protocol::Parameter>& parameters, Json result_schema) {
    auto params = Json::array();
    for (const auto& parameter : parameters) {
        params.push_back({{"name", parameter.info.name},
                          {"description", parameter.info.help},
                          {"required", parameter.info.use == protocol::Use::argument},
                          {"schema", parameter.schema}});
    }
    return {{"name", name},
            {"summary", summary},
            {"paramStructure", "by-name"},
            {"params", std::move(params)},
            {"result", {{"name", "result"}, {"schema", std::move(result_schema)}}}};
}

}  // namespace dh::daemon
