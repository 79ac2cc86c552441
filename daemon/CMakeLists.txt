dh_folder_library(pipelines pipelines dh_protocol dh_digitalheaven dh_play dh_source_compile dh_source_import dh_source_sample)

# Everything but the network, so that tests can call it.
file(GLOB service_sources CONFIGURE_DEPENDS jobs/*.cpp methods/*.cpp rpc/*.cpp)
dh_library(service SOURCES ${service_sources} log.cpp settings.cpp server/admission.cpp USES dh_pipelines deps::spdlog)

add_executable(dhd main.cpp instance.cpp server/server.cpp)
target_link_libraries(dhd PRIVATE dh_service deps::cli11 deps::network)
dh_optimize_lightly(dh_service dhd)
