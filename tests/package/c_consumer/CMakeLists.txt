cmake_minimum_required(VERSION 3.25)
project(c_consumer LANGUAGES C)

find_package(shapeproof 0.1 REQUIRED)
add_executable(embed embed.c) # from examples/
target_link_libraries(embed PRIVATE shapeproof::c)
