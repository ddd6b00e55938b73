foreach(name IN ITEMS geometry markdown svg)
  layoutc_script_test(docs_target.${name} ${name}.sh)
endforeach()
