# Random schemas and their reference. It does not link the generator, which it is there to judge.
add_library(layoutc_sketch STATIC
  sketch_edit.c sketch_layout.c sketch_migrate.c sketch_parts.c sketch_probes.c sketch_random.c
  sketch_reals.c sketch_samples.c sketch_text.c sketch_values.c)
target_include_directories(layoutc_sketch PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(layoutc_sketch PUBLIC m)
