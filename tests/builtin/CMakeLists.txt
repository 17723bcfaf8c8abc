graphlint_command_test(builtin python3 ${CMAKE_CURRENT_SOURCE_DIR}/test_builtin.py)
set_property(TEST builtin APPEND PROPERTY
             ENVIRONMENT BUILTIN_HEADERS=${PROJECT_BINARY_DIR}/generated/builtin)
