find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME builtin COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_builtin.py)
set_tests_properties(builtin PROPERTIES
                     ENVIRONMENT BUILTIN_HEADERS=${PROJECT_BINARY_DIR}/generated/builtin)
