dh_folder_library(pipelines pipelines dh_protocol dh_digitalheaven_avatars dh_gltf_read dh_levels dh_minecraft dh_play
    dh_source_export dh_source_level dh_source_import dh_source_sample dh_unity)

# Everything but the network, so that tests can call it.
file(GLOB service_sources CONFIGURE_DEPENDS jobs/*.cpp methods/*.cpp rpc/*.cpp)
dh_library(service SOURCES ${service_sources} log.cpp settings.cpp server/admission.cpp USES dh_pipelines deps::spdlog)

add_executable(dhd main.cpp instance.cpp server/server.cpp)
target_link_libraries(dhd PRIVATE dh_service deps::cli11 deps::network)
dh_optimize_lightly(dh_service dhd)

add_executable(dhd-assimp tools/assimp_to_glb.cpp)
target_link_libraries(dhd-assimp PRIVATE dh_gltf deps::assimp)
add_dependencies(dhd dhd-assimp)
