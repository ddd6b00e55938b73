foreach(suite IN ITEMS full_disk read_only lost_output interrupted killed no_memory ownership two_runs)
  layoutc_script_test(base.robustness.${suite} ${suite}.sh)
endforeach()
