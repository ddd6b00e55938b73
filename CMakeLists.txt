cmake_minimum_required(VERSION 3.25)
project(layoutc
  VERSION 0.1.0
  DESCRIPTION "Compiles YAML bit layouts to C headers"
  LANGUAGES C)

option(LAYOUTC_BUILD_TESTS "Build layoutc's tests" ${PROJECT_IS_TOP_LEVEL})
option(LAYOUTC_WERROR "Treat warnings in layoutc's source as errors" OFF)
option(LAYOUTC_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  string(REPLACE "-O3 -DNDEBUG" "-O2" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}") # keep asserts
  add_compile_options(-Wall -Wextra -Wconversion -Wshadow -pedantic
    $<$<BOOL:${LAYOUTC_WERROR}>:-Werror>)
endif()

if(LAYOUTC_SANITIZE)
  add_compile_definitions(LAYOUTC_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

add_subdirectory(generator)

if(LAYOUTC_BUILD_TESTS)
  enable_language(CXX)
  enable_testing()
  add_subdirectory(schema)
  add_subdirectory(tests)
endif()
