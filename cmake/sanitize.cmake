# Instruments every target. 
if(SHAPEPROOF_FUZZ AND NOT SHAPEPROOF_SANITIZE)
    set(SHAPEPROOF_SANITIZE address,undefined)
endif()
if(SHAPEPROOF_FUZZ)
    add_compile_options(-O1) # a fuzzer runs long enough to repay it
endif()
add_compile_options(-fsanitize=${SHAPEPROOF_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
add_link_options(-fsanitize=${SHAPEPROOF_SANITIZE})
