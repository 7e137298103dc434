# The native parts of the wheel. pip builds this (see pyproject.toml), and so does SHAPEPROOF_PYTHON_MODULE.
if(NOT SKBUILD)
    if(SHAPEPROOF_PYTHON)
        set(Python_EXECUTABLE ${SHAPEPROOF_PYTHON})
    endif()
    find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
    execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
        OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endif()
find_package(nanobind REQUIRED CONFIG)
nanobind_add_module(_native NB_STATIC NB_SUPPRESS_WARNINGS native/module.cpp native/results.cpp)
target_link_libraries(_native PRIVATE shapeproof)

if(NOT SKBUILD)
    # The package is put together from links, so a change to a Python file needs no build.
    set(package ${CMAKE_CURRENT_BINARY_DIR}/shapeproof)
    set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
    file(MAKE_DIRECTORY ${package})
    file(GLOB files CONFIGURE_DEPENDS shapeproof/*.py* shapeproof/py.typed)
    foreach(file IN LISTS files ITEMS ${PROJECT_BINARY_DIR}/shapeproof)
        cmake_path(GET file FILENAME name)
        file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
    endforeach()
    return()
endif()

# The z3 package lies beside this one.
set_target_properties(_native shapeproof_command PROPERTIES INSTALL_RPATH "$ORIGIN/../z3/lib;$ORIGIN")
install(TARGETS _native shapeproof_command DESTINATION shapeproof)

get_target_property(fmt_type fmt::fmt TYPE)
if(fmt_type STREQUAL SHARED_LIBRARY)
    install(FILES $<TARGET_FILE:fmt::fmt> DESTINATION shapeproof RENAME $<TARGET_SONAME_FILE_NAME:fmt::fmt>)
endif()

# minizip itself needs only zlib, which Python does too.
file(REAL_PATH ${MINIZIP_LIBRARY} minizip_file)
if(minizip_file MATCHES "(libminizip\\.so\\.[0-9]+)")
    install(FILES ${minizip_file} DESTINATION shapeproof RENAME ${CMAKE_MATCH_1})
endif()

include(${PROJECT_SOURCE_DIR}/cmake/notices.cmake)
set(notice_folder ${SKBUILD_METADATA_DIR}/licenses)
install_header_notices(${notice_folder})
install_notice(nanobind ${notice_folder} ${NB_DIR}/../nanobind-*.dist-info/licenses/LICENSE ${NB_DIR}/LICENSE)
# nanobind brings its own hash map, whose notice is only in its headers' first comment.
set(robin_map_header ${NB_DIR}/ext/robin_map/include/tsl/robin_map.h)
if(EXISTS ${robin_map_header})
    file(READ ${robin_map_header} text)
    string(FIND "${text}" "#ifndef" length)
    string(SUBSTRING "${text}" 0 ${length} text)
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/robin_map.txt "${text}")
endif()
install_notice(robin_map ${notice_folder} ${CMAKE_CURRENT_BINARY_DIR}/robin_map.txt /usr/share/doc/robin-map-dev/copyright)
