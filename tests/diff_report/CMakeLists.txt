foreach(name IN ITEMS comment formats)
  layoutc_script_test(diff_report.${name} ${name}.sh)
endforeach()
