layoutc_script_test(plan_write.golden golden.sh)
layoutc_script_test(plan_write.refusals refusals.sh)

layoutc_test_program(plan_editor_test editor_test.c)
layoutc_test(plan_write.editor plan_editor_test)
