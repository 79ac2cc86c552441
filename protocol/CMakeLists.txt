dh_folder_library(protocol . dh_os)
set_source_files_properties(home.cpp PROPERTIES COMPILE_DEFINITIONS DH_VERSION="${PROJECT_VERSION}")
