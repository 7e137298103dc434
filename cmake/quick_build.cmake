# Keeps a first build short: each folder is one translation unit, and the common headers are parsed once.

# The files of a folder are compiled together, so their private names must differ.
function(build_by_folder target)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE path)
        cmake_path(GET path PARENT_PATH folder)
        cmake_path(IS_PREFIX PROJECT_BINARY_DIR ${folder} is_generated)
        if(NOT is_generated)
            cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
            string(MAKE_C_IDENTIFIER ${folder} group)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        endif()
    endforeach()
    # GCC takes an included source file for a header, whose private types it would warn of.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# Takes further headers. None is the project's own, so that each file's includes still show its layer.
function(precompile_common_headers target)
    target_precompile_headers(${target} PRIVATE
        <algorithm> <array> <chrono> <cmath> <functional> <map> <memory> <numeric> <optional> <set> <span> <string>
        <unordered_map> <unordered_set> <variant> <vector> <fmt/core.h> ${ARGN})
endfunction()
