# Instruments every target.
if(SHAPEPROOF_FUZZ AND NOT SHAPEPROOF_SANITIZE)
    set(SHAPEPROOF_SANITIZE address,undefined)
endif()
if(SHAPEPROOF_FUZZ)
    add_compile_options(-O1) # a fuzzer runs long enough to repay it
endif()
add_compile_options(-fsanitize=${SHAPEPROOF_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
add_link_options(-fsanitize=${SHAPEPROOF_SANITIZE})
# A new Clang warns of a deprecated call within libstdc++ 12's own stable_sort. The main build still reports ours.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
