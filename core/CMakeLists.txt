# Clients link base and os alone, and should not load TBB to start.
dh_library(base
    SOURCES base/base64.cpp base/bytes.cpp base/error.cpp base/hash.cpp base/json.cpp base/progress.cpp base/text.cpp
        base/text_cursor.cpp base/warnings.cpp
    USES deps::boost deps::fmt deps::json deps::xxhash Threads::Threads)
dh_library(parallel SOURCES base/parallel.cpp USES TBB::tbb)

if(WIN32)
    dh_folder_library(os os/windows dh_base advapi32 bcrypt ole32 shell32 uuid)
    dh_library(supervisor SOURCES os/supervisor/none.cpp)
else()
    dh_folder_library(os os/posix dh_base)
    dh_embed(dh_os service_unit ${PROJECT_SOURCE_DIR}/systemd/digitalheaven-source.service)
    dh_embed(dh_os socket_unit ${PROJECT_SOURCE_DIR}/systemd/digitalheaven-source.socket)
    dh_find_library(systemd systemd/sd-daemon.h)
    dh_library(supervisor SOURCES os/supervisor/systemd.cpp USES dh_base deps::systemd)
endif()
target_sources(dh_os PRIVATE os/file.cpp os/tool_pool.cpp)

dh_folder_library(archive archive dh_os dh_parallel deps::bz2 deps::isal deps::lz4 deps::lzma deps::z deps::zstd)
dh_folder_library(image image dh_archive dh_parallel deps::glm deps::stb)
dh_folder_library(geometry geometry dh_base deps::glm)
dh_folder_library(store store dh_archive)
dh_folder_library(audio audio dh_base deps::sndfile)
dh_folder_library(logic logic dh_geometry)
dh_folder_library(play play dh_logic)
dh_folder_library(scene scene dh_geometry dh_image dh_logic dh_store)
dh_folder_library(avatar avatar dh_geometry dh_image)
dh_folder_library(level level dh_geometry dh_image)
dh_folder_library(voxels voxels dh_level)
