foreach(name IN ITEMS geometry markdown svg)
  layoutc_script_test(targets.docs.${name} ${name}.sh)
endforeach()
