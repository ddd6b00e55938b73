# Random schemas and their reference. It does not link the generator, which it is there to judge.
add_library(layoutc_sketch STATIC
  sketch_edit.c sketch_layout.c sketch_migrate.c sketch_random.c sketch_text.c sketch_values.c)
target_include_directories(layoutc_sketch PUBLIC "${PROJECT_SOURCE_DIR}/tests")
