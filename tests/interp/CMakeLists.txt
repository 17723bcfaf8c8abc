graphlint_test(interp LINK graphlint_api graphlint_frontend)
target_compile_definitions(interp_test PRIVATE NATIVE_COMPILER="${CMAKE_CXX_COMPILER}")
