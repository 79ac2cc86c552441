#include "daemon/pipelines/list_avatars.hpp"

#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method list_avatars() {
    return query_method("list.avatars", "List the avatars, and whether each is exported.", pipelines::list_avatars);
}

}  // namespace dh::daemon::methods
