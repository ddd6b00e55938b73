layoutc_script_test(errors.messages messages.sh)
layoutc_script_test(errors.rules rules.sh)
