foreach(suite examples links template_keys includes)
  layoutc_script_test(docs.${suite} ${suite}.sh)
endforeach()
