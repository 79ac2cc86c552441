#include "daemon/pipelines/list_imports.hpp"

#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method list_imports() {
    return query_method("list.imports", "The maps that were imported into a folder, and which are stale.",
                        pipelines::list_imports);
}

}  // namespace dh::daemon::methods
