find_package(doctest REQUIRED CONFIG)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER test_sources EXCLUDE REGEX "^(fuzz|package)/")
add_executable(shapeproof_tests ${test_sources})
set_target_properties(shapeproof_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(shapeproof_tests PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(shapeproof_tests PRIVATE shapeproof doctest::doctest Boost::headers fmt::fmt Threads::Threads)
# Optimising the tests would cost more time than it saves.
target_compile_options(shapeproof_tests PRIVATE -O0)
target_compile_definitions(shapeproof_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# The path would keep a compiler cache from serving the whole folder to another checkout.
set_source_files_properties(support/tests_folder.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
    COMPILE_DEFINITIONS SHAPEPROOF_TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
# The program for TSan needs these two on their own.
set(thread_sources support/main.cpp api/threads_test.cpp)
set_source_files_properties(${thread_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
build_by_folder(shapeproof_tests)
precompile_common_headers(shapeproof_tests <fstream> <random> <sstream>)

# Takes a name for the generated source, and the pages whose C++ examples are to run as tests.
function(add_examples name)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    set(extractor ${CMAKE_CURRENT_SOURCE_DIR}/docs/extract_snippets.cmake)
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE pages)
    add_custom_command(OUTPUT ${source} DEPENDS ${pages} ${extractor} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DPAGES=${ARGN}" -DOUTPUT=${source} -P ${extractor})
    # An example must compile with the headers that it names.
    set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    target_sources(shapeproof_tests PRIVATE ${source})
endfunction()

add_examples(current_examples docs/library.md docs/edits.md docs/prover.md docs/custom-ops.md)
file(GLOB released_pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} compatibility/*/*.md)
list(FILTER released_pages EXCLUDE REGEX "/python.md$")
add_examples(released_examples ${released_pages})

# All that scripts/test-sanitizers needs under TSan.
if(SHAPEPROOF_SANITIZE STREQUAL thread)
    add_executable(shapeproof_thread_tests ${thread_sources})
    set_target_properties(shapeproof_thread_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_link_libraries(shapeproof_thread_tests PRIVATE shapeproof doctest::doctest Threads::Threads)
endif()

add_test(NAME unit COMMAND shapeproof_tests --test-suite-exclude=cases,z3_cases)
add_test(NAME cases COMMAND shapeproof_tests --test-suite=cases)
set_tests_properties(unit cases PROPERTIES LABELS native)

add_test(NAME audited_cases COMMAND shapeproof_tests --test-suite=cases)
set_tests_properties(audited_cases PROPERTIES LABELS audit ENVIRONMENT SHAPEPROOF_AUDIT=1)
add_test(NAME z3_cases COMMAND shapeproof_tests --test-suite=z3_cases)

set(SHAPEPROOF_PYTHON "" CACHE FILEPATH "A Python that has the packages of tests/requirements.txt")
if(NOT SHAPEPROOF_PYTHON)
    message(STATUS "ctest leaves out the Python tests: run scripts/test, or set SHAPEPROOF_PYTHON")
    return()
endif()
file(GLOB_RECURSE python_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
list(FILTER python_tests EXCLUDE REGEX "^(mlir|package|torch)/")
foreach(file IN LISTS python_tests)
    add_test(NAME ${file} COMMAND ${SHAPEPROOF_PYTHON} -m pytest -q -p no:cacheprovider tests/${file}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${file} PROPERTIES
        LABELS python ENVIRONMENT "SHAPEPROOF=$<TARGET_FILE:shapeproof_command>;OMP_NUM_THREADS=1")
endforeach()
