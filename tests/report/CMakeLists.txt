foreach(name IN ITEMS comment formats)
  layoutc_script_test(report.${name} ${name}.sh)
endforeach()
