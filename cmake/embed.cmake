# Takes a file's path from the project's root, and makes its text a raw string literal. The sources of the file's folder
# read it with #include "embedded/PATH.inc". A change to the file configures the build again.
function(embed_text path)
    file(READ ${PROJECT_SOURCE_DIR}/${path} text)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/units/embedded/${path}.inc
         CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${path})
    cmake_path(GET path PARENT_PATH folder)
    add_folder_options(${folder} -I${PROJECT_BINARY_DIR}/units)
endfunction()

# The style and the scripts of the page that `check --html` writes.
file(GLOB page_assets CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/report/html/*.css src/report/html/*.js)
foreach(asset IN LISTS page_assets)
    embed_text(${asset})
endforeach()
