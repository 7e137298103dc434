cmake_minimum_required(VERSION 3.25)
project(shapeproof VERSION 0.1.0 DESCRIPTION "A verifier of tensor shapes" LANGUAGES CXX)

option(SHAPEPROOF_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SHAPEPROOF_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
    set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${SHAPEPROOF_WERROR}>:-Werror>)

find_package(Boost 1.81 REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_path(Z3_INCLUDE_DIR z3.h PATH_SUFFIXES include REQUIRED)
find_library(Z3_LIBRARY z3 PATH_SUFFIXES lib REQUIRED)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp rules/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/(cli|report)/")
add_library(shapeproof STATIC ${library_sources})
add_library(shapeproof::shapeproof ALIAS shapeproof)
target_compile_features(shapeproof PUBLIC cxx_std_20)
target_include_directories(shapeproof PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src .)
target_include_directories(shapeproof SYSTEM PRIVATE ${Z3_INCLUDE_DIR})
target_link_libraries(shapeproof PRIVATE Boost::headers fmt::fmt Threads::Threads ${Z3_LIBRARY})

find_package(CLI11 REQUIRED CONFIG)
file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS src/cli/*.cpp src/report/*.cpp)
add_executable(shapeproof_command ${command_sources})
set_target_properties(shapeproof_command PROPERTIES OUTPUT_NAME shapeproof)
target_include_directories(shapeproof_command PRIVATE src)
target_link_libraries(shapeproof_command PRIVATE shapeproof CLI11::CLI11 fmt::fmt Threads::Threads)
set_source_files_properties(src/cli/dispatch.cpp PROPERTIES
    COMPILE_DEFINITIONS SHAPEPROOF_VERSION="${PROJECT_VERSION}"
    COMPILE_OPTIONS -O1) # CLI11 is slow to optimise, and runs once

if(SHAPEPROOF_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
