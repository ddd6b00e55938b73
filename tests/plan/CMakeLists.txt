layoutc_script_test(plan.ryzom ryzom.sh)
layoutc_script_test(plan.wishes wishes.sh)
layoutc_script_test(plan.keeps keeps.sh)
layoutc_script_test(plan.with with.sh)
layoutc_script_test(plan.shapes shapes.sh)
layoutc_script_test(plan.bytes bytes.sh)

layoutc_test_program(plan_safety safety.c)
layoutc_script_test(plan.safety safety.sh $<TARGET_FILE:plan_safety>)
