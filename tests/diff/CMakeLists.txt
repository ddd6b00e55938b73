layoutc_script_test(diff.gate gate.sh)
layoutc_script_test(diff.rules rules.sh)
layoutc_script_test(diff.ryzom ryzom.sh)
layoutc_script_test(diff.steps steps.sh)
