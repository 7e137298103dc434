# Keeps a first build short: each folder is one translation unit, and the common headers are parsed once.

# Sets `variable` to the file that includes the sources of a folder, which is given from the project's root.
function(unit_of folder variable)
    string(MAKE_C_IDENTIFIER ${folder} name)
    set(${variable} ${PROJECT_BINARY_DIR}/units/${name}.cpp PARENT_SCOPE)
endfunction()

# Compiles the target's sources folder by folder, so the private names within a folder must differ. Generated sources,
# and those marked SKIP_UNITY_BUILD_INCLUSION, stay apart.
#
# CMake's own unity files hold absolute paths, with which a compiler cache can't serve a second checkout.
function(build_by_folder target)
    get_target_property(sources ${target} SOURCES)
    set(folders "")
    foreach(source IN LISTS sources)
        get_source_file_property(is_apart ${source} SKIP_UNITY_BUILD_INCLUSION)
        get_source_file_property(is_generated ${source} GENERATED)
        if(is_apart OR is_generated)
            continue()
        endif()
        cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE path)
        cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        cmake_path(GET path PARENT_PATH folder)
        list(APPEND folders ${folder})
        string(APPEND text_of_${folder} "#include \"${path}\"\n")
        set_source_files_properties(${source} PROPERTIES HEADER_FILE_ONLY ON)
    endforeach()
    list(REMOVE_DUPLICATES folders)
    foreach(folder IN LISTS folders)
        unit_of(${folder} unit)
        file(CONFIGURE OUTPUT ${unit} CONTENT "${text_of_${folder}}" @ONLY)
        target_sources(${target} PRIVATE ${unit})
    endforeach()
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    # GCC takes an included source file for a header, whose private types it would warn of.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# Takes a folder and the compiler's options for its unit.
function(add_folder_options folder)
    unit_of(${folder} unit)
    set_property(SOURCE ${unit} APPEND PROPERTY COMPILE_OPTIONS ${ARGN})
endfunction()

set(light_optimisation $<$<CONFIG:Release>:-O1>)

# Takes folders whose speed matters little. They then compile in about two thirds of the time.
function(optimise_lightly)
    foreach(folder IN LISTS ARGN)
        add_folder_options(${folder} ${light_optimisation})
    endforeach()
endfunction()

# -O0 would be quicker still, but can't use the precompiled headers.
set(least_optimisation $<$<CONFIG:Release>:-Og>)

# Takes folders whose speed hardly matters. They then compile in about half of the time.
function(optimise_least)
    foreach(folder IN LISTS ARGN)
        add_folder_options(${folder} ${least_optimisation})
    endforeach()
endfunction()

# Takes further headers. None is the project's own, so that each file's includes still show its layer.
function(precompile_common_headers target)
    target_precompile_headers(${target} PRIVATE
        <algorithm> <array> <atomic> <charconv> <chrono> <cmath> <filesystem> <functional> <map> <memory> <numeric>
        <optional> <set> <span> <string> <unordered_map> <unordered_set> <variant> <vector> <fmt/core.h> ${ARGN})
endfunction()
