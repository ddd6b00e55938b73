# The tests of target `cpp` beyond conformance.
layoutc_script_test(targets.cpp.types.gcc types.sh g++)
layoutc_script_test(targets.cpp.types.clang types.sh clang++)

layoutc_add_library(cpp_types_layout SCHEMA types.yaml TARGETS cpp)
add_executable(cpp_types_test types_test.cpp)
target_link_libraries(cpp_types_test PRIVATE cpp_types_layout)
target_compile_features(cpp_types_test PRIVATE cxx_std_17)
layoutc_test(targets.cpp.library cpp_types_test)
