foreach(name IN ITEMS check colour foreign_files generate import show usage values)
  layoutc_script_test(cli.${name} ${name}.sh)
endforeach()
