cmake_minimum_required(VERSION 3.25)
project(digitalheaven_source VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Unlike a RUNPATH, an RPATH also serves the libraries of libraries.
set(CMAKE_INSTALL_RPATH $ORIGIN)
add_link_options($<$<PLATFORM_ID:Linux>:LINKER:--disable-new-dtags>)

option(DH_TESTS "Build the tests and benchmarks" ON)

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(core)
add_subdirectory(platforms)
add_subdirectory(protocol)
add_subdirectory(daemon)
add_subdirectory(clients/cli)
add_subdirectory(packaging)

if(DH_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
