#include "daemon/pipelines/catalog.hpp"
#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method list_games() {
    return query_method("list.games", "The Source games and sourcemods that Steam has installed.",
                        pipelines::list_games);
}

}  // namespace dh::daemon::methods
