find_package(Threads REQUIRED)
find_package(TBB REQUIRED)

# A library that is only headers. The search finds the same folder for most of them.
function(dh_find_headers name header)
    find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
    add_library(deps::${name} INTERFACE IMPORTED)
    target_include_directories(deps::${name} INTERFACE ${${name}_INCLUDE_DIR})
endfunction()

# Few of these ship a CMake package on every system that we build on, so all are found by their files.
function(dh_find_library name header)
    dh_find_headers(${name} ${header})
    find_library(${name}_LIBRARY NAMES ${name} ${ARGN} REQUIRED)
    target_link_libraries(deps::${name} INTERFACE ${${name}_LIBRARY})
endfunction()

dh_find_headers(boost boost/beast.hpp)
dh_find_headers(cli11 CLI/CLI.hpp)
dh_find_headers(glm glm/glm.hpp)
dh_find_headers(json nlohmann/json.hpp)
dh_find_headers(spdlog spdlog/spdlog.h)
dh_find_headers(stb stb/stb_dxt.h)
dh_find_headers(xxhash xxhash.h)
dh_find_library(assimp assimp/scene.h)
dh_find_library(bz2 bzlib.h)
dh_find_library(fmt fmt/core.h)
dh_find_library(isal isa-l/igzip_lib.h)
dh_find_library(lzma lzma.h)
dh_find_library(meshoptimizer meshoptimizer.h)
dh_find_library(qhull_r libqhull_r/libqhull_r.h qhullstatic_r)
dh_find_library(sndfile sndfile.h)
dh_find_library(yaml-cpp yaml-cpp/yaml.h)
dh_find_library(zstd zstd.h)

target_compile_definitions(deps::spdlog INTERFACE SPDLOG_FMT_EXTERNAL $<$<BOOL:${WIN32}>:SPDLOG_WCHAR_FILENAMES>)

add_library(deps::network INTERFACE IMPORTED)
target_link_libraries(deps::network INTERFACE deps::boost Threads::Threads $<$<BOOL:${WIN32}>:ws2_32 mswsock>)

# Windows looks for a program's libraries beside it.
if(MINGW)
    find_library(z_LIBRARY z REQUIRED)
    target_link_libraries(deps::assimp INTERFACE ${z_LIBRARY})
    get_target_property(runtime_libraries TBB::tbb LOCATION)
    foreach(name libstdc++-6 libgcc_s_seh-1 libwinpthread-1)
        execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name}.dll
            OUTPUT_VARIABLE library OUTPUT_STRIP_TRAILING_WHITESPACE)
        list(APPEND runtime_libraries ${library})
    endforeach()
    file(COPY ${runtime_libraries} DESTINATION ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endif()
