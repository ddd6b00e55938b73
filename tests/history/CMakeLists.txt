foreach(name IN ITEMS against checks folder pinned release)
  layoutc_script_test(history.${name} ${name}.sh)
endforeach()
