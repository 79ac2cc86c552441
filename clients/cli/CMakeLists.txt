file(GLOB sources CONFIGURE_DEPENDS *.cpp addon/*.cpp commands/*.cpp)
add_executable(dh ${sources})
target_link_libraries(dh PRIVATE dh_protocol deps::cli11 deps::network)
dh_optimize_lightly(dh)
