# The target `generate` writes generated/, and a test for each schema fails when that is stale.
set(committed "${PROJECT_SOURCE_DIR}/generated")
layoutc_add_library(ryzom_layout SCHEMA ryzom.yaml TARGETS c codec docs history nel
  COMMITTED "${committed}")
layoutc_add_library(gro_layout SCHEMA gro.yaml TARGETS c docs COMMITTED "${committed}")

add_custom_target(generate)
add_dependencies(generate ryzom_layout_update gro_layout_update)
