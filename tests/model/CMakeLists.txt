layoutc_test_program(model_leaves_test leaves_test.c)
target_link_libraries(model_leaves_test PRIVATE layoutc_sketch)
layoutc_test(model.leaves model_leaves_test)

layoutc_test_program(model_scalars_test scalars_test.c)
target_link_libraries(model_scalars_test PRIVATE m)
layoutc_test(model.scalars model_scalars_test)

layoutc_test_program(model_real_text_test real_text_test.c)
target_link_libraries(model_real_text_test PRIVATE m)
layoutc_test(model.real_text model_real_text_test)

layoutc_script_test(model.text text.sh)
layoutc_script_test(model.variants variants.sh)
