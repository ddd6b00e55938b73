# Short, repeatable runs of the libFuzzer targets. A time limit of 0 is none.
layoutc_script_test(fuzz.codec fuzz.sh codec 0 -seed=1 -runs=10000)

# These share one instrumented generator, which the first to run builds.
foreach(target IN ITEMS schema template editor decode)
  layoutc_script_test(fuzz.${target} fuzz.sh ${target} 0 -seed=1 -runs=500)
  set_property(TEST fuzz.${target} PROPERTY RESOURCE_LOCK instrumented_generator)
  set_property(TEST fuzz.${target} PROPERTY TIMEOUT 600)
  set_property(TEST fuzz.${target} APPEND PROPERTY ENVIRONMENT
    "FUZZ_BUILD=${CMAKE_CURRENT_BINARY_DIR}/instrumented" FUZZ_CFLAGS=-O0)
endforeach()

layoutc_test_program(fuzz_mutate mutate.c input.c)
layoutc_script_test(fuzz.compiles compiles.sh mutants $<TARGET_FILE:fuzz_mutate> 1 2 3)

# fuzz.sh compiles these itself. This target puts them in the compilation database.
layoutc_add_library(parts_layout SCHEMA parts.yaml TARGETS codec)
add_library(fuzz_scripted OBJECT codec.c decode.c editor.c schema.c template.c)
target_include_directories(fuzz_scripted PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(fuzz_scripted PRIVATE layoutc_core ryzom_layout awkward_layout parts_layout)
