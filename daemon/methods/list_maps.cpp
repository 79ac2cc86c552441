#include "daemon/pipelines/catalog.hpp"
#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method list_maps() {
    return query_method("list.maps", "A game's maps, its addons' included.", pipelines::list_maps);
}

}  // namespace dh::daemon::methods
