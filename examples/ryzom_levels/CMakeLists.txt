# cmake -S examples/ryzom_levels -B build/levels -DCMAKE_PREFIX_PATH=<where layoutc is installed>
cmake_minimum_required(VERSION 3.22)
project(ryzom_levels LANGUAGES C)

set(SCHEMA "${PROJECT_SOURCE_DIR}/../../schema/ryzom.yaml" CACHE FILEPATH
  "Ryzom's schema, with its history beside it")

add_executable(ryzom_levels main.c equipment.c)
target_compile_definitions(ryzom_levels PRIVATE _DEFAULT_SOURCE)

find_package(layoutc REQUIRED)
layoutc_add_library(ryzom_layout SCHEMA "${SCHEMA}" TARGETS c history)
target_link_libraries(ryzom_levels PRIVATE ryzom_layout)
