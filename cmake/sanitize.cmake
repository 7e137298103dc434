# Instruments every target. Precompiled headers keep such a build short, since it is not optimised.
if(SHAPEPROOF_FUZZ AND NOT SHAPEPROOF_SANITIZE)
    set(SHAPEPROOF_SANITIZE address,undefined)
endif()
if(SHAPEPROOF_FUZZ)
    add_compile_options(-O1) # a fuzzer runs long enough to repay it
endif()
add_compile_options(-fsanitize=${SHAPEPROOF_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
add_link_options(-fsanitize=${SHAPEPROOF_SANITIZE})

function(precompile_common_headers)
    set(standard <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory> <numeric> <optional> <set> <span>
                 <string> <unordered_map> <vector> <fmt/core.h>)
    target_precompile_headers(shapeproof PRIVATE ${standard} ${PROJECT_SOURCE_DIR}/src/op/op.h)
    foreach(target IN ITEMS shapeproof_command shapeproof_tests)
        if(TARGET ${target})
            target_precompile_headers(${target} PRIVATE ${standard})
        endif()
    endforeach()
endfunction()
cmake_language(DEFER CALL precompile_common_headers)
