layoutc_script_test(plan.ryzom ryzom.sh)
layoutc_script_test(plan.wishes wishes.sh)
