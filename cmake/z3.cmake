# Defines the target shapeproof::z3, z3_include_option, and z3_soname if the build has a private copy of Z3.
if(SKBUILD)
    # From the z3-solver package, which pip has fetched for the build.
    find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
    execute_process(
        COMMAND ${Python_EXECUTABLE} -c "import importlib.util as u; print(u.find_spec('z3').submodule_search_locations[0])"
        OUTPUT_VARIABLE z3_package OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    set(SHAPEPROOF_PRIVATE_Z3 ON)
    set(Z3_INCLUDE_DIR ${z3_package}/include)
    set(Z3_LIBRARY ${z3_package}/lib/libz3${CMAKE_SHARED_LIBRARY_SUFFIX})
else()
    find_path(Z3_INCLUDE_DIR z3.h PATH_SUFFIXES include REQUIRED)
    find_library(Z3_LIBRARY z3 PATH_SUFFIXES lib REQUIRED)
endif()

# Makes the copy in `folder` unless it is up to date, and sets z3_soname to its name.
function(copy_z3_under_other_names folder)
    set(tool ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/rename_z3.cpp)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tool})
    file(MD5 ${tool} tool_hash)
    file(MD5 ${Z3_LIBRARY} library_hash)
    if(NOT SHAPEPROOF_Z3_COPY_OF STREQUAL "${tool_hash} ${library_hash}" OR NOT EXISTS ${folder}/${SHAPEPROOF_Z3_COPY})
        file(REMOVE_RECURSE ${folder})
        file(MAKE_DIRECTORY ${folder})
        unset(SHAPEPROOF_Z3_COPY_STATUS CACHE)
        try_run(SHAPEPROOF_Z3_COPY_STATUS SHAPEPROOF_Z3_TOOL_BUILT SOURCES ${tool}
            COMPILE_OUTPUT_VARIABLE messages RUN_OUTPUT_VARIABLE output ARGS ${Z3_LIBRARY} ${folder})
        if(NOT SHAPEPROOF_Z3_TOOL_BUILT)
            message(FATAL_ERROR "${tool} doesn't compile:\n${messages}")
        elseif(NOT SHAPEPROOF_Z3_COPY_STATUS EQUAL 0)
            message(FATAL_ERROR "Can't make a private copy of ${Z3_LIBRARY}: ${output}. "
                                "-DSHAPEPROOF_PRIVATE_Z3=OFF uses the library as it is.")
        endif()
        set(SHAPEPROOF_Z3_COPY ${output} CACHE INTERNAL "")
        set(SHAPEPROOF_Z3_COPY_OF "${tool_hash} ${library_hash}" CACHE INTERNAL "")
    endif()
    set(z3_soname ${SHAPEPROOF_Z3_COPY} PARENT_SCOPE)
endfunction()

# ELF binds a call to the first function of that name in the process, even a call within Z3, and a host may have
# another Z3. A system's Z3 is left as it is, so that the system can update it.
cmake_path(GET Z3_LIBRARY PARENT_PATH z3_folder)
if(NOT DEFINED SHAPEPROOF_PRIVATE_Z3 AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND NOT CMAKE_CROSSCOMPILING
   AND NOT Z3_LIBRARY MATCHES "\\.a$" AND NOT z3_folder IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
    set(SHAPEPROOF_PRIVATE_Z3 ON)
endif()

set(z3_soname "")
set(z3_include_option "")
if(SHAPEPROOF_PRIVATE_Z3)
    copy_z3_under_other_names(${PROJECT_BINARY_DIR}/private-z3)
    add_library(shapeproof::z3 SHARED IMPORTED GLOBAL)
    set_target_properties(shapeproof::z3 PROPERTIES
        IMPORTED_LOCATION ${PROJECT_BINARY_DIR}/private-z3/${z3_soname} IMPORTED_SONAME ${z3_soname})
    set(z3_include_option -isystem${PROJECT_BINARY_DIR}/private-z3)
else()
    add_library(shapeproof::z3 UNKNOWN IMPORTED GLOBAL)
    set_target_properties(shapeproof::z3 PROPERTIES IMPORTED_LOCATION ${Z3_LIBRARY})
endif()

# Naming one of the compiler's own folders again would change their order.
if(NOT Z3_INCLUDE_DIR IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
    list(APPEND z3_include_option -isystem${Z3_INCLUDE_DIR})
endif()
