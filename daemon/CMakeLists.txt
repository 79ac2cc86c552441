dh_folder_library(pipelines pipelines dh_protocol dh_digitalheaven_avatars dh_gltf_read dh_levels dh_minecraft dh_play
    dh_source_export dh_source_level dh_source_import dh_source_sample dh_unity)

set(addon ${PROJECT_SOURCE_DIR}/clients/gmod)
set(addon_zip ${CMAKE_CURRENT_BINARY_DIR}/gmod_addon.zip)
file(GLOB_RECURSE addon_files CONFIGURE_DEPENDS RELATIVE ${addon} ${addon}/*.lua ${addon}/*.json)
list(TRANSFORM addon_files PREPEND ${addon}/ OUTPUT_VARIABLE addon_paths)
add_custom_command(OUTPUT ${addon_zip} DEPENDS ${addon_paths} WORKING_DIRECTORY ${addon}
    COMMAND ${CMAKE_COMMAND} -E tar cf ${addon_zip} --format=zip ${addon_files})
dh_embed(dh_pipelines gmod_addon ${addon_zip})

# Everything but the network, so that tests can call it.
file(GLOB service_sources CONFIGURE_DEPENDS jobs/*.cpp methods/*.cpp rpc/*.cpp)
dh_library(service SOURCES ${service_sources} log.cpp relays.cpp settings.cpp tickets.cpp server/admission.cpp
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
target_link_libraries(dhd PRIVATE dh_service dh_supervisor deps::cli11 deps::network)
dh_optimize_lightly(dh_service dhd)

add_executable(dhd-assimp tools/assimp_to_glb.cpp)
target_link_libraries(dhd-assimp PRIVATE dh_gltf deps::assimp)
add_dependencies(dhd dhd-assimp)
