# Takes a shared library and a pattern. Hidden visibility alone would still export the standard library's templates.
function(export_only target pattern)
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.exports)
        file(CONFIGURE OUTPUT ${script} CONTENT "{ global: ${pattern}; local: *; };\n")
        target_link_options(${target} PRIVATE LINKER:--version-script=${script})
        set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
    endif()
endfunction()
