# The example is part of this build too, for the compiler's warnings and for clang-tidy.
set(server "${PROJECT_SOURCE_DIR}/examples/server")
layoutc_add_library(example_server_layout SCHEMA "${server}/schema/game.yaml" TARGETS c codec)
add_executable(example_server "${server}/main.c")
target_link_libraries(example_server PRIVATE example_server_layout)

layoutc_script_test(examples.server server.sh)
layoutc_script_test(examples.make recipe.sh make)
layoutc_script_test(examples.meson recipe.sh meson)
layoutc_script_test(examples.workflow workflow.sh)
layoutc_script_test(examples.workflow_steps workflow_steps.sh)
