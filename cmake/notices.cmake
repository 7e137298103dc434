# The licence notices of the libraries that a package carries, taken from where those libraries are installed.

# Installs the first file that one of the patterns matches as DESTINATION/NAME.txt. SHAPEPROOF_NOTICE_<NAME> overrides.
function(install_notice name destination)
    string(TOUPPER SHAPEPROOF_NOTICE_${name} override)
    foreach(pattern IN LISTS ${override} ARGN)
        file(GLOB matches LIST_DIRECTORIES false ${pattern})
        if(matches)
            list(GET matches 0 match)
            file(REAL_PATH ${match} notice)
            install(FILES ${notice} DESTINATION ${destination} RENAME ${name}.txt)
            return()
        endif()
    endforeach()
    install(CODE "message(WARNING \"The licence notice of ${name} was not found. Before you pass this package on, \"
                                  \"name its file with -D${override}=FILE.\")")
endfunction()

# Looks near the library's headers, and then in its Debian package.
function(install_notice_beside name destination headers debian_package)
    install_notice(${name} ${destination} ${headers}/../LICENSE* ${headers}/../share/licenses/${name}*/LICENSE*
                   ${headers}/../share/doc/${name}*/LICENSE* /usr/share/doc/${debian_package}/copyright)
endfunction()

# Those that every package carries. Boost's licence asks for no notice in compiled code.
function(install_library_notices destination)
    get_target_property(fmt_headers fmt::fmt INTERFACE_INCLUDE_DIRECTORIES)
    get_target_property(cli11_headers CLI11::CLI11 INTERFACE_INCLUDE_DIRECTORIES)
    install_notice_beside(cli11 ${destination} "${cli11_headers}" libcli11-dev)
    install_notice_beside(fmt ${destination} "${fmt_headers}" libfmt-dev)
    install_notice_beside(minizip ${destination} "${MINIZIP_INCLUDE_DIR}" libminizip-dev)
    install_notice_beside(protozero ${destination} "${PROTOZERO_INCLUDE_DIR}" libprotozero-dev)
    install_notice_beside(tomlplusplus ${destination} "${TOML_INCLUDE_DIR}" libtomlplusplus-dev)
    if(z3_soname OR Z3_LIBRARY MATCHES "\\.a$")
        # The z3-solver package names its licence, but has no copy of it.
        install_notice_beside(z3 ${destination} ${Z3_INCLUDE_DIR} libz3-*)
    endif()
endfunction()
