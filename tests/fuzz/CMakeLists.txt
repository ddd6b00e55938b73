# Short, repeatable runs of the libFuzzer targets. A time limit of 0 is none.
layoutc_script_test(fuzz.codec fuzz.sh codec 0 -seed=1 -runs=10000)

# fuzz.sh compiles these itself. This target puts them in the compilation database.
add_library(fuzz_scripted OBJECT codec.c)
target_include_directories(fuzz_scripted PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(fuzz_scripted PRIVATE ryzom_layout awkward_layout)
