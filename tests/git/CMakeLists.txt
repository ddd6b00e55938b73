foreach(name IN ITEMS against refusals status workflow)
  layoutc_script_test(git.${name} ${name}.sh)
endforeach()
layoutc_script_test(git.indirection indirection.sh)
