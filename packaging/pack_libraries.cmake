# At install time: the libraries of `programs` go beside them, with their licences, but for glibc and `left_to_the_system`.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|dl|m|mvec|pthread|rt)\\.so" POST_EXCLUDE_REGEXES ${left_to_the_system})
file(INSTALL ${libraries} DESTINATION ${CMAKE_INSTALL_PREFIX}/lib/${package} FOLLOW_SYMLINK_CHAIN)
foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    execute_process(COMMAND dpkg-query --search */${name} OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "^[^:]+" owner "${owner}")
    file(INSTALL /usr/share/doc/${owner}/copyright DESTINATION ${CMAKE_INSTALL_PREFIX}/share/doc/${package}/licences
        RENAME ${owner}.txt)
endforeach()
