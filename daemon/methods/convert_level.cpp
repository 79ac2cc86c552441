#include "daemon/pipelines/convert_level.hpp"

#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method convert_level() {
    return job_method(
        "convert.level",
        "Convert a game's level to a Minecraft schematic, or a Minecraft build to a VMF, a GLB or another schematic.",
        &protocol::ConvertOptions::file, pipelines::convert_level);
}

}  // namespace dh::daemon::methods
