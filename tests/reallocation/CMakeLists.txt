# Plans and migrations of random schemas, held against the reference in support/sketch_migrate.c.
add_library(reallocation_wishes OBJECT wishes.c)
add_library(reallocation_calls OBJECT arrange.c make_calls.c)
# The scripts compile this themselves. The target puts it in the compilation database.
add_library(reallocation_scripted OBJECT judge.c)

add_executable(edits_make_calls ../diff_property/case.c $<TARGET_OBJECTS:reallocation_calls>)
add_executable(chain_make_case ../diff_property/make_case.c)
add_executable(chain_make_calls $<TARGET_OBJECTS:reallocation_calls>)
add_executable(chain_make_wishes make_wishes.c)

foreach(target reallocation_wishes reallocation_calls reallocation_scripted edits_make_calls)
  target_link_libraries(${target} PRIVATE layoutc_sketch)
endforeach()
foreach(target chain_make_case chain_make_calls chain_make_wishes)
  target_link_libraries(${target} PRIVATE reallocation_wishes layoutc_sketch)
endforeach()

layoutc_script_test(reallocation.chain chain.sh
  $<TARGET_FILE:chain_make_case> $<TARGET_FILE:chain_make_calls> $<TARGET_FILE:chain_make_wishes>
  1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16)
layoutc_script_test(reallocation.edits edits.sh
  $<TARGET_FILE:diff_make_case> $<TARGET_FILE:edits_make_calls> 1 2 3 4)
