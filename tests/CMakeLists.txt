find_package(doctest REQUIRED CONFIG)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER test_sources EXCLUDE REGEX "^(fuzz|package)/")
set(pages ${PROJECT_SOURCE_DIR}/docs/library.md ${PROJECT_SOURCE_DIR}/docs/custom-ops.md)
set(snippets ${CMAKE_CURRENT_BINARY_DIR}/snippets.cpp)
set(extractor ${CMAKE_CURRENT_SOURCE_DIR}/docs/extract_snippets.cmake)
add_custom_command(OUTPUT ${snippets} DEPENDS ${pages} ${extractor} VERBATIM
                   COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" -DOUTPUT=${snippets} -P ${extractor})
add_executable(shapeproof_tests ${test_sources} ${snippets})
set_target_properties(shapeproof_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(shapeproof_tests PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(shapeproof_tests PRIVATE shapeproof doctest::doctest Boost::headers fmt::fmt Threads::Threads)
# Optimising the tests would cost more time than it saves.
target_compile_options(shapeproof_tests PRIVATE -O0)
target_compile_definitions(shapeproof_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# The path would keep a compiler cache from serving the whole folder to another checkout.
set_source_files_properties(support/tests_folder.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
    COMPILE_DEFINITIONS SHAPEPROOF_TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
set_source_files_properties(api/threads_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
build_by_folder(shapeproof_tests)
precompile_common_headers(shapeproof_tests <filesystem> <fstream> <random> <sstream> <doctest/doctest.h>)

# All that scripts/test-sanitizers needs under TSan.
if(SHAPEPROOF_SANITIZE STREQUAL thread)
    add_executable(shapeproof_thread_tests support/main.cpp api/threads_test.cpp)
    set_target_properties(shapeproof_thread_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_link_libraries(shapeproof_thread_tests PRIVATE shapeproof doctest::doctest Threads::Threads)
endif()

add_test(NAME unit COMMAND shapeproof_tests --test-suite-exclude=cases)
add_test(NAME cases COMMAND shapeproof_tests --test-suite=cases)
set_tests_properties(unit cases PROPERTIES LABELS native)

add_test(NAME audited_cases COMMAND shapeproof_tests --test-suite=cases)
set_tests_properties(audited_cases PROPERTIES LABELS audit ENVIRONMENT SHAPEPROOF_AUDIT=1)

set(SHAPEPROOF_PYTHON "" CACHE FILEPATH "A Python that has the packages of tests/requirements.txt")
if(NOT SHAPEPROOF_PYTHON)
    message(STATUS "ctest leaves out the Python tests: run scripts/test, or set SHAPEPROOF_PYTHON")
    return()
endif()
file(GLOB_RECURSE python_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
list(FILTER python_tests EXCLUDE REGEX "^package/")
foreach(file IN LISTS python_tests)
    add_test(NAME ${file} COMMAND ${SHAPEPROOF_PYTHON} -m pytest -q -p no:cacheprovider tests/${file}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${file} PROPERTIES
        LABELS python ENVIRONMENT "SHAPEPROOF=$<TARGET_FILE:shapeproof_command>;OMP_NUM_THREADS=1")
endforeach()
