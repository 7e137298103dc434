# Defines the target shapeproof::z3, and z3_include_option.
if(SKBUILD)
    # A wheel runs with the Z3 of its z3-solver dependency, so it must be built with that one.
    find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
    execute_process(
        COMMAND ${Python_EXECUTABLE} -c "import importlib.util as u; print(u.find_spec('z3').submodule_search_locations[0])"
        OUTPUT_VARIABLE z3_package OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    set(Z3_INCLUDE_DIR ${z3_package}/include)
    set(Z3_LIBRARY ${z3_package}/lib/libz3${CMAKE_SHARED_LIBRARY_SUFFIX})
else()
    find_path(Z3_INCLUDE_DIR z3.h PATH_SUFFIXES include REQUIRED)
    find_library(Z3_LIBRARY z3 PATH_SUFFIXES lib REQUIRED)
endif()

add_library(shapeproof::z3 UNKNOWN IMPORTED GLOBAL)
set_target_properties(shapeproof::z3 PROPERTIES IMPORTED_LOCATION ${Z3_LIBRARY})

# Naming one of the compiler's own folders again would change their order.
if(NOT Z3_INCLUDE_DIR IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
    set(z3_include_option -isystem ${Z3_INCLUDE_DIR})
endif()
