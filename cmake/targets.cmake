add_library(dh_options INTERFACE)
target_include_directories(dh_options INTERFACE ${PROJECT_SOURCE_DIR})

if(MSVC)
    target_compile_options(dh_options INTERFACE /W4 /utf-8 /bigobj)
else()
    target_compile_options(dh_options INTERFACE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
        -Wno-missing-field-initializers  # Members left out of a designated initialiser take their defaults.
        -ffp-contract=off                # The same floats on every processor.
        -fno-math-errno)
endif()
if(WIN32)
    target_compile_definitions(dh_options INTERFACE _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOMINMAX)
endif()
if(MINGW)
    target_compile_options(dh_options INTERFACE -Wa,-mbig-obj)
endif()

# For code that only passes messages along: optimising its templates fully would double the build and gain nothing.
function(dh_optimize_lightly)
    # Under the sanitizers even -O1 doubles it.
    set(level $<IF:$<BOOL:${DH_FUZZ}>,-O0,-O1>)
    foreach(target IN LISTS ARGN)
        target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:${level}>)
    endforeach()
endfunction()

# dh_library(<name> SOURCES <files> USES <libraries>) makes the static library dh_<name>.
function(dh_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
    add_library(dh_${name} STATIC ${arg_SOURCES})
    target_link_libraries(dh_${name} PUBLIC dh_options ${arg_USES})
endfunction()

# dh_folder_library(<name> <folder> <libraries>...) does so from every source file directly in a folder.
function(dh_folder_library name folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    dh_library(${name} SOURCES ${sources} USES ${ARGN})
endfunction()

# dh_embed(<target> <function> <file>) defines `std::string_view dh::embedded::<function>()`, which gives the file.
function(dh_embed target function file)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${function}.cpp)
    add_custom_command(OUTPUT ${source} DEPENDS ${file} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
        COMMAND ${CMAKE_COMMAND} -Dfunction=${function} -Dfile=${file} -Dsource=${source}
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
    target_sources(${target} PRIVATE ${source})
endfunction()
