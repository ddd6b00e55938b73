# Tests that compile and run generated lookups.
layoutc_script_test(targets.lookups.real real.sh)
layoutc_script_test(targets.lookups.own.gcc own.sh gcc g++)
layoutc_script_test(targets.lookups.own.clang own.sh clang clang++)

# The scripts compile these themselves. This target puts them in the compilation database.
layoutc_add_library(awkward_lookups SCHEMA awkward.yaml TARGETS c)
add_library(lookups_scripted OBJECT awkward_test.c personas_test.c real_rows.c world.c)
target_include_directories(lookups_scripted PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_compile_definitions(lookups_scripted PRIVATE GET=gro_CharacterVisual_get_head)
target_link_libraries(lookups_scripted PRIVATE gro_layout awkward_lookups)
layoutc_script_test(targets.lookups.words words.sh)
