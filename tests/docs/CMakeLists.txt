graphlint_command_test(docs python3 ${CMAKE_CURRENT_SOURCE_DIR}/test_rule_pages.py)
