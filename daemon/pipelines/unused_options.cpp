#include "daemon/pipelines/unused_options.hpp"

#include "protocol/parameter.hpp"

namespace dh::daemon::pipelines {

void warn_of_unused(const protocol::ConvertOptions& options, Conversion conversion, Warnings& warnings) {
    constexpr std::array cases{"a level", "a build", "a build that stays blocks"};
    const protocol::ConvertOptions usual;
    const auto unused_if = [&](bool is_given, std::string_view name) {
        if (is_given)
            warnings.add("unusedOption", name, "{} changes nothing for {}.", protocol::flag_of(name),
                         cases[std::to_underlying(conversion)]);
    };
    const auto unused = [&](const auto&... field) {
        (unused_if(options.*field.member != usual.*field.member, field.info.name), ...);
    };
    if (conversion != Conversion::level_to_blocks) std::apply(unused, protocol::level_fields());
    if (conversion != Conversion::blocks_to_shapes) std::apply(unused, protocol::build_fields());
    unused_if(conversion == Conversion::level_to_blocks && options.max_height, "maxHeight");
    unused_if(conversion == Conversion::blocks_to_blocks && !options.keeps_liquids(), "liquids");
}

}  // namespace dh::daemon::pipelines
