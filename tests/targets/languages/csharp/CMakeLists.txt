layoutc_script_test(targets.languages.csharp.habits habits.sh)
