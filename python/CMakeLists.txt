# The native parts of the wheel. pip builds this; see pyproject.toml.
find_package(nanobind REQUIRED CONFIG)
nanobind_add_module(_native NB_STATIC NB_SUPPRESS_WARNINGS native/module.cpp native/results.cpp)
target_link_libraries(_native PRIVATE shapeproof)

# The z3 package lies beside this one.
set_target_properties(_native shapeproof_command PROPERTIES INSTALL_RPATH "$ORIGIN/../z3/lib;$ORIGIN")
install(TARGETS _native shapeproof_command DESTINATION shapeproof)

get_target_property(fmt_type fmt::fmt TYPE)
if(fmt_type STREQUAL SHARED_LIBRARY)
    install(FILES $<TARGET_FILE:fmt::fmt> DESTINATION shapeproof RENAME $<TARGET_SONAME_FILE_NAME:fmt::fmt>)
endif()
