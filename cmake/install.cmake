# The command, the libraries with their CMake package, and the .deb of them all.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
include(${CMAKE_CURRENT_LIST_DIR}/notices.cmake)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/shapeproof)
set(private_folder ${CMAKE_INSTALL_LIBDIR}/shapeproof)
set(notice_folder ${CMAKE_INSTALL_DOCDIR}/notices)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libfmt-dev, libminizip-dev")

if(z3_soname)
    install(FILES $<TARGET_FILE:shapeproof::z3> DESTINATION ${private_folder})
    file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(shapeproof_command PROPERTIES INSTALL_RPATH $ORIGIN/${to_libraries}/shapeproof)
    set_target_properties(shapeproof_c PROPERTIES INSTALL_RPATH $ORIGIN/shapeproof)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${PROJECT_BINARY_DIR}/private-z3)
elseif(z3_folder IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libz3-dev")
endif()

install_library_notices(${notice_folder})

# So that a build of the command is ready to be installed.
add_dependencies(shapeproof_command shapeproof_c)
install(TARGETS shapeproof_command)
install(TARGETS shapeproof shapeproof_c EXPORT shapeproof INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/shapeproof TYPE INCLUDE)
install(DIRECTORY docs/ TYPE DOC)
install(EXPORT shapeproof NAMESPACE shapeproof:: FILE shapeproof-targets.cmake DESTINATION ${package_folder})
configure_package_config_file(cmake/shapeproof-config.cmake.in package/shapeproof-config.cmake
    INSTALL_DESTINATION ${package_folder} PATH_VARS private_folder)
write_basic_package_version_file(package/shapeproof-config-version.cmake COMPATIBILITY SameMajorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_folder})
file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/shapeproof-c.pc.in shapeproof-c.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/shapeproof-c.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The shapeproof project")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Finds for exactly which input sizes an ONNX, Paddle or PyTorch model runs.
This package has the command, the C and C++ libraries and their CMake package.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
