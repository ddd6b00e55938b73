layoutc_script_test(windows.build build.sh)
