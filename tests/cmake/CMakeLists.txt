# Tests that use layoutc from another CMake project, outside the checkout.
layoutc_script_test(cmake.package package.sh)

foreach(tool IN ITEMS ninja make)
  foreach(origin IN ITEMS installed fetched)
    layoutc_script_test(cmake.rebuild.${origin}.${tool} rebuild.sh ${tool} ${origin})
  endforeach()
  foreach(topic IN ITEMS templates parallel committed releases depfile)
    layoutc_script_test(cmake.${topic}.${tool} ${topic}.sh ${tool})
  endforeach()
endforeach()

foreach(topic IN ITEMS subdirectory cross misuse)
  layoutc_script_test(cmake.${topic} ${topic}.sh ninja)
endforeach()
