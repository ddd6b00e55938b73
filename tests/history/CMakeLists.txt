foreach(name IN ITEMS against checks folder moved pinned release)
  layoutc_script_test(history.${name} ${name}.sh)
endforeach()

foreach(compiler IN ITEMS g++ clang++)
  layoutc_script_test(history.classes.${compiler} classes.sh ${compiler})
endforeach()
