# CPack reads this once for each kind of package, which also gets the component of its name.
list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build)
list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${build} ${CPACK_PACKAGE_NAME} ${CPACK_GENERATOR} /)
