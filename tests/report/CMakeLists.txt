foreach(name IN ITEMS cases comment formats)
  layoutc_script_test(report.${name} ${name}.sh)
endforeach()
