# The pass plugin for mlir-opt. SHAPEPROOF_MLIR adds it to the main build; on its own, it uses an installed shapeproof.
cmake_minimum_required(VERSION 3.25)
project(shapeproof_mlir LANGUAGES C CXX) # LLVM's package compiles C to find its dependencies

if(PROJECT_IS_TOP_LEVEL)
    find_package(shapeproof REQUIRED CONFIG)
    include(../../cmake/exports.cmake)
endif()
find_package(MLIR REQUIRED CONFIG)
include(GNUInstallDirs)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(shapeproof_mlir MODULE ${sources})
# One unit, because MLIR's headers take most of the time.
set_target_properties(shapeproof_mlir PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 CXX_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}
    INSTALL_RPATH $ORIGIN/shapeproof INSTALL_RPATH_USE_LINK_PATH ${PROJECT_IS_TOP_LEVEL})
target_include_directories(shapeproof_mlir SYSTEM PRIVATE ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
target_compile_definitions(shapeproof_mlir PRIVATE SHAPEPROOF_VERSION="${shapeproof_VERSION}"
    $<$<NOT:$<BOOL:${LLVM_ENABLE_ASSERTIONS}>>:NDEBUG>)
target_compile_options(shapeproof_mlir PRIVATE
    -Wall -Wextra -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>
    $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)
# MLIR itself comes from the program that loads the plugin.
target_link_libraries(shapeproof_mlir PRIVATE shapeproof::shapeproof)
export_only(shapeproof_mlir mlirGetPassPluginInfo)
install(TARGETS shapeproof_mlir DESTINATION ${CMAKE_INSTALL_LIBDIR})
