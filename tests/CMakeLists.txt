dh_find_headers(doctest doctest/doctest.h)

dh_folder_library(test_support support dh_service deps::doctest)
# The benchmarks take those of its files that need no doctest.
set_target_properties(dh_test_support PROPERTIES UNITY_BUILD OFF)
# Optimised by mingw 15, stb_image leaves the pixels of a flat HDR file unset. The product reads none.
set_source_files_properties(support/codecs.cpp PROPERTIES COMPILE_OPTIONS $<$<BOOL:${MINGW}>:-O0>)

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(dh_tests ${unit_sources})
# It must be the first to include doctest.
set_source_files_properties(unit/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(dh_tests PRIVATE dh_test_support)
if(NOT MSVC)
    # Optimising the tests takes far longer than running them.
    target_compile_options(dh_tests PRIVATE -O0)
endif()
add_executable(dh_fake_studiomdl tools/fake_studiomdl.cpp)
target_link_libraries(dh_fake_studiomdl PRIVATE dh_options $<$<BOOL:${MINGW}>:-static>)
add_dependencies(dh_tests dh_fake_studiomdl)
add_test(NAME unit COMMAND dh_tests)

add_executable(dh_bench bench/textures.cpp)
target_link_libraries(dh_bench PRIVATE dh_test_support)

add_executable(dh_make_install bench/make_install.cpp)
target_link_libraries(dh_make_install PRIVATE dh_test_support)

add_executable(dh_make_large_map bench/make_large_map.cpp)
target_link_libraries(dh_make_large_map PRIVATE dh_test_support)

if(DH_FUZZ)
    file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cpp)
    add_executable(dh_fuzz ${fuzz_sources})
    target_link_libraries(dh_fuzz PRIVATE dh_test_support)
    target_link_options(dh_fuzz PRIVATE -fsanitize=fuzzer)
    dh_optimize_lightly(dh_fuzz dh_pipelines dh_test_support)
endif()

if(NOT CMAKE_CROSSCOMPILING)
    file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.test.mjs)
    foreach(script IN LISTS scripts)
        string(REPLACE ".test.mjs" "" name ${script})
        add_test(NAME ${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${script})
        set_tests_properties(${name} PROPERTIES ENVIRONMENT DH_BINARIES=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} TIMEOUT $<IF:$<BOOL:${DH_FUZZ}>,1800,600>)
        if(name MATCHES "corpus|browser|wine")
            set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "# SKIP")
        endif()
    endforeach()
endif()
