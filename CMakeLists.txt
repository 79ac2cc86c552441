cmake_minimum_required(VERSION 4.4)
project(digitalheaven_source VERSION 0.1.0 LANGUAGES CXX)

# The newest mingw that conda-forge has is a release behind.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT MINGW AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "This needs GCC 16, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}. Name another in CXX.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Unlike a RUNPATH, an RPATH also serves the libraries of libraries.
set(CMAKE_INSTALL_RPATH $ORIGIN)
add_link_options($<$<PLATFORM_ID:Linux>:LINKER:--disable-new-dtags>)

option(DH_TESTS "Build the tests and benchmarks" ON)
option(DH_FUZZ "Build dh_fuzz, which needs clang and -fsanitize=fuzzer-no-link" OFF)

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
