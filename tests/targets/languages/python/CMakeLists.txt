layoutc_script_test(targets.languages.python_habits habits.sh)
