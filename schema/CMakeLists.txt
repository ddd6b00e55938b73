# The target `generate` writes generated/, and a test for each schema fails when that is stale.
add_custom_target(generate)

function(commit_output stem)
  list(TRANSFORM ARGN PREPEND "--target=")
  set(command layoutc generate "${CMAKE_CURRENT_SOURCE_DIR}/${stem}.yaml"
    -o "${PROJECT_SOURCE_DIR}/generated" ${ARGN})
  add_custom_target(generate_${stem} COMMAND ${command} VERBATIM)
  add_dependencies(generate generate_${stem})
  add_test(NAME generated.${stem} COMMAND ${command} --check)
endfunction()

commit_output(ryzom c)
