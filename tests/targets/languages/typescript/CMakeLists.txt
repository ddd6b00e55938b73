layoutc_script_test(targets.languages.typescript_habits habits.sh)
