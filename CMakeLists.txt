cmake_minimum_required(VERSION 3.25)
project(shapeproof VERSION 0.1.0 DESCRIPTION "A verifier of tensor shapes" LANGUAGES CXX)

option(SHAPEPROOF_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SHAPEPROOF_INSTALL "Generate the install and CPack rules" ${PROJECT_IS_TOP_LEVEL})
option(SHAPEPROOF_FUZZ "Build the fuzzers, and everything with ASan and UBSan (needs Clang)" OFF)
option(SHAPEPROOF_BENCH "Build the benchmarks of edits and queries" OFF)
option(SHAPEPROOF_PYTHON_MODULE "Build the Python package in the build folder, for SHAPEPROOF_PYTHON" OFF)
option(SHAPEPROOF_MLIR "Build the pass plugin for mlir-opt" OFF)
option(SHAPEPROOF_WERROR "Treat warnings as errors" OFF)
set(SHAPEPROOF_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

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
if(SHAPEPROOF_SANITIZE OR SHAPEPROOF_FUZZ)
    include(cmake/sanitize.cmake)
endif()

find_package(Boost 1.81 REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_reader.hpp REQUIRED)
include(cmake/minizip.cmake)
include(cmake/z3.cmake)
include(cmake/quick_build.cmake)
include(cmake/embed.cmake)
include(cmake/exports.cmake)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp rules/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/(cli|report)/")
add_library(shapeproof STATIC ${library_sources})
add_library(shapeproof::shapeproof ALIAS shapeproof)
target_compile_features(shapeproof PUBLIC cxx_std_20)
target_include_directories(shapeproof PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
target_include_directories(shapeproof SYSTEM PRIVATE ${PROTOZERO_INCLUDE_DIR})
target_link_libraries(shapeproof PRIVATE $<BUILD_INTERFACE:Boost::headers> fmt::fmt Threads::Threads shapeproof::z3
                                         shapeproof::minizip)
# Boost.JSON's own code, which must come before any other use of its headers.
set_source_files_properties(src/support/boost_json.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS ${light_optimisation})
embed_text(src/dialects/onnx/runner.py)
build_by_folder(shapeproof)
precompile_common_headers(shapeproof <deque> <memory_resource> <ranges> <boost/container/small_vector.hpp>
                          <boost/unordered/unordered_flat_map.hpp> <boost/unordered/unordered_flat_set.hpp>)
# Only this folder sees Z3, so a compiler cache can reuse the others wherever Z3 lies.
add_folder_options(src/solver/z3 ${z3_include_option})
add_folder_options(src/c_api -DSHAPEPROOF_VERSION="${PROJECT_VERSION}")

# The same objects once more, behind the C API.
add_library(shapeproof_c SHARED $<TARGET_OBJECTS:shapeproof>)
add_library(shapeproof::c ALIAS shapeproof_c)
set_target_properties(shapeproof_c PROPERTIES
    LINKER_LANGUAGE CXX EXPORT_NAME c VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(shapeproof_c INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(shapeproof_c PRIVATE shapeproof)
export_only(shapeproof_c "shapeproof_*")

find_package(CLI11 REQUIRED CONFIG)
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS src/cli/*.cpp src/report/*.cpp)
add_executable(shapeproof_command ${command_sources})
set_target_properties(shapeproof_command PROPERTIES OUTPUT_NAME shapeproof)
target_include_directories(shapeproof_command PRIVATE src)
target_link_libraries(shapeproof_command PRIVATE shapeproof Boost::headers CLI11::CLI11 fmt::fmt Threads::Threads)
set_source_files_properties(src/cli/dispatch.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_DEFINITIONS SHAPEPROOF_VERSION="${PROJECT_VERSION}"
    COMPILE_OPTIONS ${least_optimisation}) # CLI11 is slow to optimise, and runs once
target_include_directories(shapeproof_command SYSTEM PRIVATE ${TOML_INCLUDE_DIR})
set_source_files_properties(src/cli/config_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_DEFINITIONS TOML_ENABLE_FORMATTERS=0 COMPILE_OPTIONS ${least_optimisation})
build_by_folder(shapeproof_command)
# With the library's flags, it can use the library's precompiled headers.
target_compile_options(shapeproof_command PRIVATE -fPIC)
target_precompile_headers(shapeproof_command REUSE_FROM shapeproof)

# A check spends little of its time in these.
optimise_lightly(src/api src/custom src/diagnose src/plan src/query/smallest src/repair src/report src/solver/z3
                 src/dialects/aten src/dialects/onnx/repair src/dialects/onnx/saving src/dialects/paddle
                 rules/flow rules/onnx/contrib rules/onnx/flow rules/onnx/layers rules/onnx/ml rules/values/real
                 rules/aten rules/aten/nn rules/aten/tensor rules/paddle rules/paddle/nn rules/paddle/tensor)
optimise_least(src/c_api src/cli src/dialects/paddle/legacy src/dim/audit src/plan/guard src/report/html
               rules/paddle/deploy rules/paddle/math rules/paddle/models rules/paddle/training)

if(SKBUILD OR SHAPEPROOF_PYTHON_MODULE)
    add_subdirectory(python)
endif()
if(SHAPEPROOF_MLIR)
    add_subdirectory(plugins/mlir)
endif()
if(SHAPEPROOF_INSTALL AND NOT SKBUILD)
    include(cmake/install.cmake)
endif()
if(SHAPEPROOF_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(SHAPEPROOF_BENCH)
    foreach(name IN ITEMS edits queries)
        add_executable(bench_${name} bench/${name}.cpp)
        target_link_libraries(bench_${name} PRIVATE shapeproof fmt::fmt)
    endforeach()
endif()
if(SHAPEPROOF_FUZZ)
    add_subdirectory(tests/fuzz)
endif()
