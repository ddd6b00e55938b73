foreach(name IN ITEMS against damage indirection moves refusals repair status submodules)
  layoutc_script_test(base.git.${name} ${name}.sh)
endforeach()
