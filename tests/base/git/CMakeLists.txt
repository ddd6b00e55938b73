foreach(name IN ITEMS against indirection refusals status)
  layoutc_script_test(base.git.${name} ${name}.sh)
endforeach()
