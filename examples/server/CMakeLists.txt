# cmake -S examples/server -B build/server -DCMAKE_PREFIX_PATH=<where layoutc is installed>
cmake_minimum_required(VERSION 3.22)
project(server LANGUAGES C)

add_executable(server main.c)

find_package(layoutc REQUIRED)
layoutc_add_library(game_layout SCHEMA schema/game.yaml TARGETS codec)
target_link_libraries(server PRIVATE game_layout)
