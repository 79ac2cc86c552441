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
dh_find_library(lz4 lz4.h)
dh_find_library(lzma lzma.h)
dh_find_library(meshoptimizer meshoptimizer.h)
dh_find_library(pugixml pugixml.hpp)
dh_find_library(qhull_r libqhull_r/libqhull_r.h qhullstatic_r)
dh_find_library(sndfile sndfile.h)
dh_find_library(yaml-cpp yaml-cpp/yaml.h)
dh_find_library(z zlib.h zlibstatic)
dh_find_library(zstd zstd.h)

target_compile_definitions(deps::spdlog INTERFACE SPDLOG_FMT_EXTERNAL $<$<BOOL:${WIN32}>:SPDLOG_WCHAR_FILENAMES>)

add_library(deps::network INTERFACE IMPORTED)
target_link_libraries(deps::network INTERFACE deps::boost Threads::Threads $<$<BOOL:${WIN32}>:ws2_32 mswsock>)

# There assimp is a static library.
if(MINGW)
    target_link_libraries(deps::assimp INTERFACE deps::z)
endif()
