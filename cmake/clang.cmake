# For the sanitizers, since only clang has libFuzzer. It uses the standard library of the g++ on the PATH.
set(CMAKE_CXX_COMPILER clang++-22)
execute_process(COMMAND g++ -print-libgcc-file-name OUTPUT_VARIABLE libgcc COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET libgcc PARENT_PATH gcc_folder)
# Warnings are for GCC's build and the lint to give. Here hundreds come from the libraries' headers.
set(CMAKE_CXX_FLAGS_INIT "--gcc-install-dir=${gcc_folder} -w")
