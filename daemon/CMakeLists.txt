dh_folder_library(pipelines pipelines dh_protocol dh_digitalheaven_avatars dh_gltf_read dh_levels dh_minecraft dh_play
    dh_source_export dh_source_level dh_source_import dh_source_sample dh_unity)

# Everything but the network, so that tests can call it.
file(GLOB service_sources CONFIGURE_DEPENDS jobs/*.cpp methods/*.cpp rpc/*.cpp)
dh_library(service SOURCES ${service_sources} log.cpp settings.cpp tickets.cpp server/admission.cpp
    USES dh_pipelines deps::spdlog)

add_executable(dhd main.cpp instance.cpp server/server.cpp server/site.cpp)
set(studio ${PROJECT_SOURCE_DIR}/clients/studio)
set(bundle ${CMAKE_CURRENT_BINARY_DIR}/studio.js)
file(GLOB_RECURSE studio_sources CONFIGURE_DEPENDS ${studio}/*.ts ${studio}/*.glsl)
find_program(NODE_PROGRAM node REQUIRED)
add_custom_command(OUTPUT ${bundle} COMMAND ${NODE_PROGRAM} ${studio}/bundle.mjs ${bundle}
    DEPENDS ${studio_sources} ${studio}/bundle.mjs ${PROJECT_SOURCE_DIR}/package-lock.json)
dh_embed(dhd studio_js ${bundle})
dh_embed(dhd studio_css ${studio}/studio.css)
dh_embed(dhd studio_html ${studio}/index.html)
target_link_libraries(dhd PRIVATE dh_service deps::cli11 deps::network)
dh_optimize_lightly(dh_service dhd)

add_executable(dhd-assimp tools/assimp_to_glb.cpp)
target_link_libraries(dhd-assimp PRIVATE dh_gltf deps::assimp)
add_dependencies(dhd dhd-assimp)
