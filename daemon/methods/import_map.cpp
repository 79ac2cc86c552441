#include "daemon/pipelines/import_map.hpp"

#include "daemon/rpc/define_method.hpp"

namespace dh::daemon::methods {

Method import_map() {
    return job_method("import.map", "Import a compiled Source map as pallets or as one GLB.",
                      &protocol::ImportMapOptions::map, pipelines::import_map);
}

}  // namespace dh::daemon::methods
