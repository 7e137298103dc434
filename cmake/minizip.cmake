# zlib's reader of zip archives, as the target shapeproof::minizip.
find_path(MINIZIP_INCLUDE_DIR minizip/unzip.h REQUIRED)
find_library(MINIZIP_LIBRARY minizip REQUIRED)
add_library(shapeproof::minizip UNKNOWN IMPORTED GLOBAL)
set_target_properties(shapeproof::minizip PROPERTIES
    IMPORTED_LOCATION ${MINIZIP_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${MINIZIP_INCLUDE_DIR})
